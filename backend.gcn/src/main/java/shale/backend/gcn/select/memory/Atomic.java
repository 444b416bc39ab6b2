package shale.backend.gcn.select.memory;

import java.util.Objects;
import shale.backend.common.mir.Operand;
import shale.backend.gcn.mir.GcnInstruction;
import shale.backend.gcn.mir.Registers;
import shale.backend.gcn.select.emit.Emitter;
import shale.ir.api.AtomicOp;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Format;
import shale.isa.gcn.Opcode;

/**
 * An atomic operation on 32 or 64 bits, wherever they are.
 *
 * @param expected what a compare-and-exchange must find; otherwise ignored
 * @param returns whether the old value is wanted
 */
public record Atomic(AtomicOp op, Operand data, Operand expected, boolean returns) {
    /** How far the 64-bit opcodes are numbered above the 32-bit ones, in the buffer, flat and global formats. */
    private static final int WIDE_STEP = 32;

    /** The buffer opcode, or its equal in the flat or the global format, which share its number. */
    public Opcode opcode(Format format, Chip chip) {
        Opcode narrow = switch (op) {
            case ADD -> Opcode.BUFFER_ATOMIC_ADD;
            case SIGNED_MIN -> Opcode.BUFFER_ATOMIC_SMIN;
            case SIGNED_MAX -> Opcode.BUFFER_ATOMIC_SMAX;
            case UNSIGNED_MIN -> Opcode.BUFFER_ATOMIC_UMIN;
            case UNSIGNED_MAX -> Opcode.BUFFER_ATOMIC_UMAX;
            case AND -> Opcode.BUFFER_ATOMIC_AND;
            case OR -> Opcode.BUFFER_ATOMIC_OR;
            case XOR -> Opcode.BUFFER_ATOMIC_XOR;
            case EXCHANGE -> Opcode.BUFFER_ATOMIC_SWAP;
            case COMPARE_EXCHANGE -> Opcode.BUFFER_ATOMIC_CMPSWAP;
            case FLOAT_ADD -> throw new IllegalStateException("only shared memory adds floats");
        };
        int number = format == Format.MIMG
                ? narrow.number() - Opcode.BUFFER_ATOMIC_SWAP.number() + Opcode.IMAGE_ATOMIC_SWAP.number()
                : narrow.number() + (isWide() ? WIDE_STEP : 0);
        return Objects.requireNonNull(Opcode.find(format, number, chip));
    }

    boolean isWide() {
        return Emitter.size(data) == 2;
    }

    /** The data, and after it any expected value, in adjacent VGPRs. */
    public Operand payload(Emitter emit) {
        if (op != AtomicOp.COMPARE_EXCHANGE) {
            return emit.toVector(data);
        }
        return emit.builder().collect(Registers.vgpr(2 * Emitter.size(data)), data, expected);
    }

    /** Emits one of its opcodes, with a result only if that is wanted. */
    public GcnInstruction emit(Emitter emit, Opcode opcode, Operand... sources) {
        return returns ? emit.builder().emit(opcode, sources) : emit.builder().emitEffect(opcode, sources);
    }
}
