package shale.sim.core.interpreter;

import shale.ir.api.Deref;
import shale.ir.api.Instruction;
import shale.ir.api.Operation;
import shale.ir.api.SpecValue;
import shale.ir.api.Swizzle;
import shale.ir.api.opcode.Arithmetic;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.Opcode;
import shale.ir.api.type.Type;

/** Executes the instructions that are functions of their operands. All arithmetic comes from the opcode table. */
final class Computations {
    private Computations() {}

    static void execute(Wave wave, Instruction instruction) {
        boolean uniform = wave.hasUniformOperands(instruction);
        if (instruction instanceof Operation operation) {
            operate(wave, operation, uniform);
        } else if (instruction instanceof Swizzle swizzle) {
            Register source = wave.register(swizzle.source());
            wave.define(swizzle, uniform, (lane, component) -> source.get(lane, swizzle.component(component)));
        } else if (instruction instanceof Deref deref) {
            wave.define(wave.register(deref), -1, uniform, address(wave, deref));
        } else {
            long bits = ((SpecValue) instruction).expression().defaultValue();
            wave.define(instruction, true, (lane, component) -> bits);
        }
    }

    private static void operate(Wave wave, Operation operation, boolean uniform) {
        Opcode opcode = operation.opcode();
        Arithmetic math = operation.arithmetic();
        if (opcode == Op.VEC) {
            wave.define(
                    operation,
                    uniform,
                    (lane, i) -> wave.register(operation.operand(i)).get(lane, 0));
        } else if (opcode.isPerComponent()) {
            Register a = operandOrLast(wave, operation, 0);
            Register b = operandOrLast(wave, operation, 1);
            Register c = operandOrLast(wave, operation, 2);
            Register d = operandOrLast(wave, operation, 3);
            // Shaders that were written on GPUs count on products that underflow being zero.
            boolean flushes = opcode == Op.FMUL || opcode == Op.FFMA || opcode == Op.FPOW || opcode == Op.FEXP2;
            wave.define(operation, uniform, (lane, i) -> {
                long result = opcode.evaluate(math, a.get(lane, i), b.get(lane, i), c.get(lane, i), d.get(lane, i));
                return flushes ? math.flushed(result) : result;
            });
        } else {
            wave.defineWhole(operation, uniform, lane -> opcode.evaluate(math, operands(wave, operation, lane)));
        }
    }

    /** An evaluation ignores the operands that its opcode lacks, so any register can stand for them. */
    private static Register operandOrLast(Wave wave, Operation operation, int index) {
        return wave.register(operation.operand(Math.min(index, operation.operandCount() - 1)));
    }

    private static long[][] operands(Wave wave, Operation operation, int lane) {
        long[][] operands = new long[operation.operandCount()][];
        for (int index = 0; index < operands.length; index++) {
            Register register = wave.register(operation.operand(index));
            operands[index] = new long[register.width()];
            for (int component = 0; component < register.width(); component++) {
                operands[index][component] = register.get(lane, component);
            }
        }
        return operands;
    }

    /** A deref's register holds its offset in its variable's {@link Layout}, or its address in global memory. */
    private static Wave.Components address(Wave wave, Deref deref) {
        if (deref.link() instanceof Deref.Root) {
            return (lane, component) -> 0;
        }
        Register base = wave.register(deref.operand(0));
        Deref parent = deref.parent();
        if (parent == null || deref.link() instanceof Deref.Cast) {
            return base::get;
        }
        Layout layout = Layout.of(deref.variable());
        if (deref.link() instanceof Deref.Member member) {
            long offset = layout.offset((Type.Struct) parent.type(), member.index());
            return (lane, component) -> base.get(lane, 0) + offset;
        }
        long stride = deref.link() instanceof Deref.Step ? pointerStride(parent) : layout.stride(parent.type());
        Register index = wave.register(deref.index());
        int indexSize = deref.index().bitSize();
        return (lane, component) -> base.get(lane, 0) + Bits.signed(index.get(lane, 0), indexSize) * stride;
    }

    private static int pointerStride(Deref pointer) {
        return pointer.link() instanceof Deref.Cast cast
                ? cast.pointerStride()
                : pointerStride((Deref) pointer.operand(0));
    }
}
