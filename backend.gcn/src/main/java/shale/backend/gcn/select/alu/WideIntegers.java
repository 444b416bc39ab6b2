package shale.backend.gcn.select.alu;

import shale.backend.common.mir.Operand;
import shale.backend.gcn.mir.GcnInstruction;
import shale.backend.gcn.mir.Registers;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Output;
import shale.ir.api.opcode.Op;
import shale.isa.gcn.Opcode;

/** Arithmetic on 64-bit integers, mostly by halves. */
public final class WideIntegers {
    private final Emitter emit;
    private final Integers integers;

    WideIntegers(Emitter emit, Integers integers) {
        this.emit = emit;
        this.integers = integers;
    }

    /** An operation with two 64-bit operands, or a shift by a 32-bit count. */
    public Operand binary(Op op, Operand a, Operand b) {
        return switch (op) {
            case IADD -> withCarry(true, a, b);
            case ISUB -> withCarry(false, a, b);
            case IMUL, AMUL -> multiply(emit.words(a), emit.words(b));
            case IAND -> bitwise(op, Opcode.S_AND_B64, a, b);
            case IOR -> bitwise(op, Opcode.S_OR_B64, a, b);
            case IXOR -> bitwise(op, Opcode.S_XOR_B64, a, b);
            case IMIN -> emit.select(emit.vector(Opcode.V_CMP_LT_I64, a, b), a, b);
            case IMAX -> emit.select(emit.vector(Opcode.V_CMP_GT_I64, a, b), a, b);
            case UMIN -> emit.select(emit.vector(Opcode.V_CMP_LT_U64, a, b), a, b);
            case UMAX -> emit.select(emit.vector(Opcode.V_CMP_GT_U64, a, b), a, b);
            case ISHL -> integers.shift(Opcode.S_LSHL_B64, Opcode.V_LSHLREV_B64, a, b);
            case ISHR -> integers.shift(Opcode.S_ASHR_I64, Opcode.V_ASHRREV_I64, a, b);
            case USHR -> integers.shift(Opcode.S_LSHR_B64, Opcode.V_LSHRREV_B64, a, b);
            default -> throw new IllegalArgumentException(op + " is not a binary operation on 64-bit integers");
        };
    }

    Operand unary(Op op, Operand a) {
        return switch (op) {
            case INEG -> withCarry(false, Literals.wide(0), a);
            case INOT -> emit.perWord(a, word -> integers.unary(op, Integer.SIZE, word));
            default -> throw new IllegalArgumentException(op + " is not a unary operation on 64-bit integers");
        };
    }

    private Operand withCarry(boolean adding, Operand a, Operand b) {
        if (Literals.isZero(b)) {
            return a;
        }
        Operand[] x = emit.words(a);
        Operand[] y = emit.words(b);
        if (Emitter.areScalar(a, b)) {
            Operand low = emit.scalar(adding ? Opcode.S_ADD_U32 : Opcode.S_SUB_U32, x[0], y[0]);
            return emit.join(low, emit.scalar(adding ? Opcode.S_ADDC_U32 : Opcode.S_SUBB_U32, x[1], y[1]));
        }
        GcnInstruction low =
                emit.vectorInstruction(adding ? Opcode.V_ADD_CO_U32 : Opcode.V_SUB_CO_U32, Output.PLAIN, x[0], y[0]);
        Operand high = emit.vector(adding ? Opcode.V_ADDC_CO_U32 : Opcode.V_SUBB_CO_U32, x[1], y[1], low.result(1));
        return emit.join(low.value(), high);
    }

    private Operand multiply(Operand[] x, Operand[] y) {
        Operand high = integers.binary(Op.UMUL_HIGH, Integer.SIZE, x[0], y[0]);
        high = integers.add(high, product(x[0], y[1]));
        high = integers.add(high, product(x[1], y[0]));
        return emit.join(product(x[0], y[0]), high);
    }

    private Operand product(Operand a, Operand b) {
        return Literals.isZero(a) || Literals.isZero(b) ? Literals.ZERO : integers.binary(Op.IMUL, Integer.SIZE, a, b);
    }

    private Operand bitwise(Op op, Opcode scalar, Operand a, Operand b) {
        if (Registers.isScalar(a) && Registers.isScalar(b)) {
            return emit.scalar(scalar, a, b);
        }
        Operand[] x = emit.words(a);
        Operand[] y = emit.words(b);
        return emit.join(integers.binary(op, Integer.SIZE, x[0], y[0]), integers.binary(op, Integer.SIZE, x[1], y[1]));
    }
}
