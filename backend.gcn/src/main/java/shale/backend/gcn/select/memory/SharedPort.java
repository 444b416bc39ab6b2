package shale.backend.gcn.select.memory;

import java.util.Arrays;
import java.util.Objects;
import shale.backend.common.mir.Operand;
import shale.backend.gcn.mir.GcnInstruction;
import shale.backend.gcn.select.alu.Integers;
import shale.backend.gcn.select.emit.Emitter;
import shale.ir.api.AtomicOp;
import shale.ir.core.analysis.Alignment;
import shale.isa.gcn.Field;
import shale.isa.gcn.Format;
import shale.isa.gcn.Opcode;

/**
 * Shared memory. An access must be aligned to its size, but one instruction can make two of 4 or 8 bytes, at offsets of 8
 * bits that count those units.
 */
final class SharedPort implements Port.Writable {
    private static final int OFFSET_BITS = 16;
    private static final int PAIR_OFFSET_BITS = 8;

    /** How far the opcodes that return, and those for 64 bits, are numbered above the plain ones. */
    private static final int RETURNING_STEP = 32;

    private static final int WIDE_STEP = 64;

    // spotless:off
    private static final Opcode[] LOADS = {
        Opcode.DS_READ_U8, Opcode.DS_READ_U16, Opcode.DS_READ_B32,
        Opcode.DS_READ_B64, Opcode.DS_READ_B96, Opcode.DS_READ_B128
    };
    private static final Opcode[] STORES = {
        Opcode.DS_WRITE_B8, Opcode.DS_WRITE_B16, Opcode.DS_WRITE_B32,
        Opcode.DS_WRITE_B64, Opcode.DS_WRITE_B96, Opcode.DS_WRITE_B128
    };
    // spotless:on

    private final Emitter emit;
    private final Integers integers;
    private final Address address;
    private final Alignment alignment;

    SharedPort(Emitter emit, Integers integers, Address address, Alignment alignment) {
        this.emit = emit;
        this.integers = integers;
        this.address = address;
        this.alignment = alignment;
    }

    @Override
    public int reach(int bytes, int aligned) {
        int reach = Port.vectorReach(bytes, aligned);
        return aligned >= reach || reach <= Long.BYTES ? reach : Math.min(2 * aligned, Integer.highestOneBit(reach));
    }

    private boolean isPair(int offset, int bytes) {
        return alignment.plus(offset).bytes() < bytes;
    }

    @Override
    public GcnInstruction load(int offset, int bytes) {
        if (isPair(offset, bytes)) {
            return pair(bytes == Long.BYTES ? Opcode.DS_READ2_B32 : Opcode.DS_READ2_B64, offset, bytes / 2);
        }
        return single(Port.sized(LOADS, bytes), offset);
    }

    @Override
    public GcnInstruction store(int offset, int bytes, Operand[] words) {
        if (isPair(offset, bytes)) {
            return pair(
                    bytes == Long.BYTES ? Opcode.DS_WRITE2_B32 : Opcode.DS_WRITE2_B64,
                    offset,
                    bytes / 2,
                    emit.gather(Arrays.copyOf(words, words.length / 2)),
                    emit.gather(Arrays.copyOfRange(words, words.length / 2, words.length)));
        }
        return single(Port.sized(STORES, bytes), offset, emit.gather(words));
    }

    @Override
    public GcnInstruction atomic(Atomic atomic) {
        Opcode plain = switch (atomic.op()) {
            case ADD -> Opcode.DS_ADD_U32;
            case SIGNED_MIN -> Opcode.DS_MIN_I32;
            case SIGNED_MAX -> Opcode.DS_MAX_I32;
            case UNSIGNED_MIN -> Opcode.DS_MIN_U32;
            case UNSIGNED_MAX -> Opcode.DS_MAX_U32;
            case AND -> Opcode.DS_AND_B32;
            case OR -> Opcode.DS_OR_B32;
            case XOR -> Opcode.DS_XOR_B32;
            case FLOAT_ADD -> Opcode.DS_ADD_F32;
            case EXCHANGE -> Opcode.DS_WRITE_B32;
            case COMPARE_EXCHANGE -> Opcode.DS_CMPST_B32;
        };
        int number = plain.number() + (atomic.returns() ? RETURNING_STEP : 0) + (atomic.isWide() ? WIDE_STEP : 0);
        Opcode opcode = Objects.requireNonNull(Opcode.find(Format.DS, number, emit.chip()));
        Operand data = emit.toVector(atomic.data());
        return atomic.op() == AtomicOp.COMPARE_EXCHANGE
                ? single(opcode, 0, emit.toVector(atomic.expected()), data)
                : single(opcode, 0, data);
    }

    private GcnInstruction single(Opcode opcode, int offset, Operand... data) {
        Address place = address.fitted(emit, integers, offset, OFFSET_BITS);
        return access(opcode, place.base(), data).set(Field.IMMEDIATE, place.constant());
    }

    private GcnInstruction pair(Opcode opcode, int offset, int unit, Operand... data) {
        Address place = address.fitted(emit, integers, offset, PAIR_OFFSET_BITS + Integer.numberOfTrailingZeros(unit));
        int first = place.constant() / unit;
        if (place.constant() % unit != 0 || first + 1 >= 1 << PAIR_OFFSET_BITS) {
            place = address.fitted(emit, integers, offset, 0);
            first = 0;
        }
        return access(opcode, place.base(), data).set(Field.IMMEDIATE, first | (first + 1) << PAIR_OFFSET_BITS);
    }

    private GcnInstruction access(Opcode opcode, Operand base, Operand[] data) {
        Operand[] sources = new Operand[1 + data.length];
        sources[0] = emit.toVector(base);
        System.arraycopy(data, 0, sources, 1, data.length);
        return emit.builder().emit(opcode, sources);
    }
}
