package shale.backend.gcn.select.memory;

import java.util.Objects;
import shale.backend.common.mir.Operand;
import shale.backend.gcn.mir.GcnInstruction;
import shale.backend.gcn.mir.Registers;
import shale.backend.gcn.select.alu.Operations;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Selection;
import shale.backend.gcn.select.emit.Values;
import shale.ir.api.Constant;
import shale.ir.api.Operation;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.isa.gcn.Field;
import shale.isa.gcn.Format;
import shale.isa.gcn.Opcode;

/**
 * Memory at a 64-bit address. gfx900 adds an immediate, and can add a 32-bit VGPR to a base in SGPRs; the flat
 * instructions of gfx803 take only the whole address.
 */
final class GlobalPort implements Port.Writable {
    /** The largest immediate offset, with room for the bytes that follow it. */
    private static final int MAX_OFFSET = (1 << 12) - 256;

    private final Emitter emit;
    private final Operations operations;
    private final Format format;
    private final int constant;
    private Operand base = GcnInstruction.ABSENT;
    private Operand vector;

    GlobalPort(Selection selection, Operations operations, Value address) {
        emit = selection.emit();
        this.operations = operations;
        boolean global = emit.has(Opcode.GLOBAL_LOAD_DWORD);
        format = global ? Format.GLOBAL : Format.FLAT;
        Address parts = Address.of(selection.values(), address, global ? MAX_OFFSET : 0, true);
        constant = parts.constant();
        vector = parts.base();
        if (global && Emitter.areScalar(vector)) {
            base = emit.inScalarRegisters(vector);
            vector = Literals.ZERO;
        } else if (global) {
            splitBase(selection.values(), constant == 0 ? address : dynamicTerm((Operation) address));
        }
    }

    private static Value dynamicTerm(Operation sum) {
        return sum.operand(sum.operand(0) instanceof Constant ? 1 : 0);
    }

    private void splitBase(Values values, Value address) {
        for (int side = 0; side < 2; side++) {
            if (address instanceof Operation sum
                    && sum.is(Op.IADD)
                    && Registers.isScalar(values.of(sum.operand(side)))) {
                Operand[] offset = emit.words(values.of(sum.operand(1 - side)));
                if (Literals.isZero(offset[1])) {
                    base = values.of(sum.operand(side));
                    vector = offset[0];
                }
            }
        }
    }

    @Override
    public int reach(int bytes, int alignment) {
        return Port.vectorReach(bytes, alignment);
    }

    @Override
    public GcnInstruction load(int offset, int bytes) {
        return access(like(Port.sized(BufferPort.LOADS, bytes)), offset, GcnInstruction.ABSENT, true);
    }

    @Override
    public GcnInstruction store(int offset, int bytes, Operand[] words) {
        return access(like(Port.sized(BufferPort.STORES, bytes)), offset, emit.gather(words), false);
    }

    @Override
    public GcnInstruction atomic(Atomic atomic) {
        return access(atomic.opcode(format, emit.chip()), 0, atomic.payload(emit), atomic.returns());
    }

    /** These formats number their opcodes as the buffer format does. */
    private Opcode like(Opcode buffer) {
        return Objects.requireNonNull(Opcode.find(format, buffer.number(), emit.chip()));
    }

    private GcnInstruction access(Opcode opcode, int offset, Operand data, boolean returns) {
        boolean flat = format == Format.FLAT;
        Operand address =
                emit.toVector(flat ? operations.binary(Op.IADD, Long.SIZE, vector, Literals.wide(offset)) : vector);
        GcnInstruction instruction = returns
                ? emit.builder().emit(opcode, address, data, base)
                : emit.builder().emitEffect(opcode, address, data, base);
        return flat ? instruction : instruction.set(Field.IMMEDIATE, constant + offset);
    }
}
