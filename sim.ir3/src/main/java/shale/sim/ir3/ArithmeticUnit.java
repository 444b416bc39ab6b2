package shale.sim.ir3;

import java.util.Arrays;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Floats;
import shale.ir.api.opcode.Rounding;
import shale.isa.ir3.Common;
import shale.isa.ir3.Format;
import shale.isa.ir3.Ir3Op;
import shale.isa.ir3.Move;
import shale.isa.ir3.Registers;
import shale.isa.ir3.Source;
import shale.isa.ir3.SourceSlot;
import shale.sim.core.Barycentrics;

/** Executes categories 1 to 4: fetches the sources with their modifiers, and writes the results. */
final class ArithmeticUnit {
    private final Wave wave;
    private final RegisterFile registers;

    ArithmeticUnit(Wave wave) {
        this.wave = wave;
        registers = wave.registers;
    }

    void execute(Decoded instruction) {
        if (Footprint.isMultiMove(instruction)) {
            Wave.forEach(wave.active, lane -> exchange(instruction, lane));
            return;
        }
        Operations.Kind kind = Operations.kindOf(instruction);
        boolean half = instruction.writesHalves();
        boolean relative = instruction.op() == Ir3Op.MOV && instruction.has(Move.RELATIVE_DESTINATION);
        for (int cycle = 0; cycle <= instruction.repeats(); cycle++) {
            for (long rest = wave.active; rest != 0; rest &= rest - 1) {
                int lane = Long.numberOfTrailingZeros(rest);
                int register = Footprint.destination(instruction, cycle);
                long result = result(instruction, kind, cycle, lane);
                registers.write(
                        relative ? indexed(register, instruction, lane) : register, half, lane, result, instruction);
            }
        }
    }

    private void exchange(Decoded move, int lane) {
        long[] values = new long[move.repeats() + 1];
        Arrays.setAll(
                values,
                i -> Conversions.convert(
                        move, registers.read(Footprint.multiMoveSource(move, i), move.readsHalves(), lane, move)));
        for (int i = 0; i < values.length; i++) {
            registers.write(Footprint.destination(move, i), move.writesHalves(), lane, values[i], move);
        }
    }

    private long result(Decoded instruction, Operations.Kind kind, int cycle, int lane) {
        if (instruction.op() == Ir3Op.MOVMSK) {
            return cycle < 2 ? Bits.truncate(wave.active >>> (Integer.SIZE * cycle), Integer.SIZE) : 0;
        }
        if (instruction.format() == Format.INPUT) {
            return input(instruction, cycle, lane);
        }
        long a = source(instruction, kind, 0, cycle, lane);
        if (instruction.op() == Ir3Op.MOV) {
            return Conversions.convert(instruction, a);
        }
        int count = instruction.sources().size();
        long b = count > 1 ? source(instruction, kind, 1, cycle, lane) : 0;
        long c = count > 2 ? source(instruction, kind, 2, cycle, lane) : 0;
        return Operations.evaluate(instruction, kind, a, b, c);
    }

    private long input(Decoded instruction, int cycle, int lane) {
        int position = instruction.sources().get(0).value() + instruction.advance(0, cycle);
        if (instruction.get(Common.DESTINATION) == Registers.NONE) {
            return 0;
        }
        if (instruction.sources().get(0).kind() != Source.Kind.IMMEDIATE
                || position < 0
                || position >= wave.launch.varyings().size()) {
            throw instruction.fault("names no varying");
        }
        Barycentrics weights = null;
        if (instruction.op() == Ir3Op.BARY_F) {
            int pair = instruction.sources().get(1).value();
            weights = new Barycentrics(
                    Float.intBitsToFloat(registers.use(pair, false, lane, instruction)),
                    Float.intBitsToFloat(registers.use(pair + 1, false, lane, instruction)));
        }
        int bits = wave.varyings.read(wave.launch.varyings().get(position), lane, weights);
        return instruction.writesHalves() && weights != null
                ? Floats.bits(Float.intBitsToFloat(bits), 16, Rounding.TOWARD_ZERO)
                : Integer.toUnsignedLong(bits);
    }

    private long source(Decoded instruction, Operations.Kind kind, int operand, int cycle, int lane) {
        Source source = instruction.sources().get(operand);
        int size = instruction.readsHalves() ? 16 : 32;
        int number = source.value() + instruction.advance(operand, cycle);
        long bits = switch (source.kind()) {
            case REGISTER -> registers.read(number, size == 16, lane, instruction);
            case RELATIVE_REGISTER -> registers.read(indexed(number, instruction, lane), size == 16, lane, instruction);
            case CONSTANT -> constant(number, kind, size);
            case RELATIVE_CONSTANT -> constant(number + address(instruction, lane), kind, size);
            case IMMEDIATE -> {
                if (kind == Operations.Kind.FLOAT && instruction.category() != 1 && number != 0) {
                    throw instruction.fault("gives a float operation an integer immediate");
                }
                yield Bits.truncate(number, size);
            }
            case FLOAT, HALF_FLOAT -> Floats.bits(Source.FLOATS.get(source.value()), size);
        };
        SourceSlot slot = instruction.format().sources().get(operand);
        return bits >= RegisterFile.UNDEFINED
                ? bits
                : kind.modify(bits, size, instruction.has(slot.absolute()), instruction.has(slot.negate()));
    }

    /** A constant always has 32 bits. Read as a half, a float is converted and an integer is cut. */
    private long constant(int number, Operations.Kind kind, int size) {
        long bits = registers.constant(number);
        if (size == 32 || bits >= RegisterFile.UNDEFINED) {
            return bits;
        }
        return kind == Operations.Kind.FLOAT
                ? Floats.bits(Floats.value(bits, 32), 16, Rounding.TOWARD_ZERO)
                : bits & 0xffff;
    }

    private int indexed(int base, Decoded instruction, int lane) {
        int register = base + address(instruction, lane);
        if (register >= Registers.PER_LANE) {
            throw instruction.fault("indexes beyond the registers");
        }
        return register;
    }

    private int address(Decoded instruction, int lane) {
        return (short) registers.use(Registers.A0, true, lane, instruction);
    }
}
