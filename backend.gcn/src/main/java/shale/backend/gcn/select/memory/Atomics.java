package shale.backend.gcn.select.memory;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import shale.backend.common.mir.Operand;
import shale.backend.gcn.mir.ControlFlow;
import shale.backend.gcn.mir.GcnInstruction;
import shale.backend.gcn.mir.Merge;
import shale.backend.gcn.mir.Registers;
import shale.backend.gcn.select.alu.Operations;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Selection;
import shale.backend.gcn.select.emit.Values;
import shale.ir.api.AtomicOp;
import shale.ir.api.Attribute;
import shale.ir.api.Intrinsic;
import shale.ir.api.Role;
import shale.ir.api.Space;
import shale.ir.api.opcode.Op;
import shale.isa.gcn.Opcode;

/** Selects atomics, on whatever memory. What the hardware lacks becomes a loop round compare-and-exchange. */
public final class Atomics {
    private final Selection selection;
    private final Emitter emit;
    private final Values values;
    private final Operations operations;

    public Atomics(Selection selection, Operations operations) {
        this.selection = selection;
        emit = selection.emit();
        values = selection.values();
        this.operations = operations;
    }

    /** Selects an atomic intrinsic, given what emits one atomic instruction at its address. */
    public void select(Intrinsic intrinsic, Function<Atomic, GcnInstruction> memory) {
        int size = intrinsic.bitSize();
        if (size < Integer.SIZE) {
            throw intrinsic.error(emit.chip().targetName() + " has no atomics on " + size + " bits");
        }
        AtomicOp op = intrinsic.get(Attribute.ATOMIC, AtomicOp.class);
        Operand data = values.of(intrinsic, Role.DATA);
        if (op == AtomicOp.FLOAT_ADD && (intrinsic.space() != Space.SHARED || size != Integer.SIZE)) {
            values.define(intrinsic, addByExchange(intrinsic, memory, data));
            return;
        }
        Operand expected = intrinsic.has(Role.EXPECTED) ? values.of(intrinsic, Role.EXPECTED) : data;
        Atomic atomic = new Atomic(op, data, expected, intrinsic.isUsed());
        GcnInstruction instruction = Transfers.qualify(selection, intrinsic, memory.apply(atomic));
        values.define(intrinsic, atomic.returns() ? oldValue(instruction, data) : Literals.sized(0, size));
    }

    private Operand oldValue(GcnInstruction atomic, Operand data) {
        return emit.join(Arrays.copyOf(emit.words(atomic.value()), Emitter.size(data)));
    }

    /** Guesses zero, and then whatever each failed exchange found. Helper lanes leave at once. */
    private Operand addByExchange(Intrinsic intrinsic, Function<Atomic, GcnInstruction> memory, Operand data) {
        ControlFlow flow = selection.flow();
        int size = intrinsic.bitSize();
        List<Merge> merge = List.of(Merge.of(Registers.vgpr(Emitter.size(data))));
        Operand guess = flow.beginLoop(merge, new Operand[] {Literals.sized(0, size)}, merge)[0];
        int scope = emit.reuse().enter();
        selection.breakIf(emit.scalar(Opcode.S_NOT_B64, flow.liveLanes()), guess);
        Operand sum = operations.binary(Op.FADD, size, guess, data);
        Operand found = oldValue(memory.apply(new Atomic(AtomicOp.COMPARE_EXCHANGE, sum, guess, true)), data);
        selection.breakIf(
                emit.vector(size == Long.SIZE ? Opcode.V_CMP_EQ_U64 : Opcode.V_CMP_EQ_U32, found, guess), found);
        flow.continueLoop(found);
        emit.reuse().leave(scope);
        return flow.endLoop()[0];
    }
}
