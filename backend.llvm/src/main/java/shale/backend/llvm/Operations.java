package shale.backend.llvm;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.ir.api.opcode.FloatModes;
import shale.ir.api.opcode.Op;
import shale.ir.api.type.BaseType;

/** Translates scalar operations. Operands are viewed as integers or floats of their size, as the opcode says. */
final class Operations {
    private final Body body;
    private final FloatModes modes;

    Operations(Body body, FloatModes modes) {
        this.body = body;
        this.modes = modes;
    }

    /** Integer division is left to the passes, since in LLVM dividing by zero makes the whole program undefined. */
    static boolean accepts(Op op, int operandSize, int resultSize) {
        return switch (op) {
            case UBFE, IBFE, UCLZ, CUBE_FACE_INDEX, CUBE_FACE_COORD -> true;
            case IMUL_HIGH, UMUL_HIGH, BIT_COUNT, FIND_LSB, UFIND_MSB -> operandSize >= Integer.SIZE;
            case FEXP2, FLOG2, FSIN, FCOS -> operandSize < Long.SIZE;
            case F2F_RTZ -> resultSize >= operandSize || operandSize == Integer.SIZE;
            case VEC, BCSEL, INEG, INOT, IABS, ISHL, ISHR, USHR, FNEG, FSAT, FFMA, FRCP, FRSQ, LDEXP, FREXP_EXP -> true;
            case F2F, F2F_RTNE, F2FMP, F2I, F2U, I2F, U2F, I2I, U2U, B2F, B2I, B2B, F2B, I2B -> true;
            case PACK_64_2X32_SPLIT, UNPACK_64_2X32_SPLIT_X, UNPACK_64_2X32_SPLIT_Y -> true;
            case PACK_32_2X16_SPLIT, UNPACK_32_2X16_SPLIT_X, UNPACK_32_2X16_SPLIT_Y -> true;
            default -> instruction(op) != null || intrinsic(op) != null;
        };
    }

    /** The instruction that does an operation on two operands. */
    private static @Nullable String instruction(Op op) {
        return switch (op) {
            case FADD, FSUB, FMUL, FDIV -> op.mnemonic();
            case IADD, ISUB, IMUL, IAND, IOR, IXOR, AMUL -> op.mnemonic().substring(1);
            case FLT -> "fcmp olt";
            case FGE -> "fcmp oge";
            case FEQ -> "fcmp oeq";
            case FNE -> "fcmp une";
            case ILT -> "icmp slt";
            case IGE -> "icmp sge";
            case ULT -> "icmp ult";
            case UGE -> "icmp uge";
            case IEQ -> "icmp eq";
            case INE -> "icmp ne";
            default -> null;
        };
    }

    /** The intrinsic that does an operation, overloaded on the one type of its operands and result. */
    private static @Nullable String intrinsic(Op op) {
        return switch (op) {
            case FFLOOR, FCEIL, FTRUNC, FSQRT, FEXP2, FLOG2, FSIN, FCOS ->
                op.mnemonic().substring(1);
            case FABS, UMIN, UMAX -> op.mnemonic();
            case FROUND_EVEN -> "roundeven";
            case FFRACT -> "amdgcn.fract";
            case FREXP_SIG -> "amdgcn.frexp.mant";
            case FMIN -> "minnum";
            case FMAX -> "maxnum";
            case IMIN -> "smin";
            case IMAX -> "smax";
            case IADD_SAT -> "sadd.sat";
            case ISUB_SAT -> "ssub.sat";
            case UADD_SAT -> "uadd.sat";
            case USUB_SAT -> "usub.sat";
            case BITFIELD_REVERSE -> "bitreverse";
            case UBFE -> "amdgcn.ubfe";
            case IBFE -> "amdgcn.sbfe";
            default -> null;
        };
    }

    /** An operation with a result of the given size. One that is not exact may be fused with its neighbours. */
    Term apply(Op op, int size, boolean exact, List<Term> given) {
        List<Term> operands = new ArrayList<>();
        for (int i = 0; i < given.size(); i++) {
            BaseType base = op.operand(i).base();
            Term term = given.get(i);
            if (base == BaseType.BOOL) {
                operands.add(body.resize(term, 1, false));
            } else {
                operands.add(
                        base == BaseType.FLOAT ? body.asFloat(term) : op == Op.BCSEL ? term : body.asInteger(term));
            }
        }
        Term result = translate(op, size, flags(op, size, exact), operands);
        return op.result().base() == BaseType.BOOL ? body.resize(result, size, true) : result;
    }

    /** The hardware's approximations are within the opcodes' bounds, but not for doubles or denormals. */
    private String flags(Op op, int size, boolean exact) {
        if (op.result().base() != BaseType.FLOAT) {
            return "";
        }
        boolean approximate = op.semantics().errorBound() != null
                && size < Long.SIZE
                && !modes.of(size).denormals();
        return (exact ? "" : "contract ") + (approximate ? "afn " : "");
    }

    private Term translate(Op op, int size, String flags, List<Term> operands) {
        Term a = operands.get(0);
        String instruction = instruction(op);
        if (instruction != null) {
            return op.result().base() == BaseType.BOOL
                    ? body.compare(instruction, a, operands.get(1))
                    : body.binary((instruction + " " + flags).stripTrailing(), a, operands.get(1));
        }
        String intrinsic = intrinsic(op);
        if (intrinsic != null) {
            return body.call(a.type(), flags, intrinsic + a.type().suffix(), operands);
        }
        return switch (op) {
            case BCSEL -> body.select(a, operands.get(1), operands.get(2));
            case FNEG -> body.value(a.type(), "fneg " + a);
            case FSAT -> {
                Term above = translate(Op.FMAX, size, flags, List.of(a, Term.real(0, size)));
                yield translate(Op.FMIN, size, flags, List.of(above, Term.real(1, size)));
            }
            case FFMA ->
                body.call(
                        a.type(),
                        flags,
                        (flags.isEmpty() ? "fma" : "fmuladd") + a.type().suffix(),
                        operands);
            case FRCP -> translate(Op.FDIV, size, flags, List.of(Term.real(1, size), a));
            case FRSQ -> translate(Op.FRCP, size, flags, List.of(translate(Op.FSQRT, size, flags, operands)));
            case LDEXP -> body.call(a.type(), "", "ldexp" + a.type().suffix() + ".i32", operands);
            case FREXP_EXP -> {
                LlvmType type = LlvmType.integer(Math.min(a.type().bits(), Integer.SIZE));
                yield body.resize(
                        body.call(
                                type,
                                "amdgcn.frexp.exp" + type.suffix() + a.type().suffix(),
                                a),
                        size,
                        true);
            }
            case F2F, F2F_RTNE, F2F_RTZ, F2FMP, F2I, F2U, I2F, U2F, I2I, U2U, B2F, B2I, B2B, F2B, I2B ->
                convert(op, size, a);
            default -> integer(op, size, a, operands.get(operands.size() - 1));
        };
    }

    private Term convert(Op op, int size, Term a) {
        int from = a.type().bits();
        return switch (op) {
            case I2I, U2U, B2I -> body.resize(a, size, op == Op.I2I);
            case I2F, U2F, B2F -> body.cast(op == Op.I2F ? "sitofp" : "uitofp", a, LlvmType.real(size));
            case F2I, F2U -> {
                // Out of range the result is poison, which must not spread.
                Term whole = body.cast(op == Op.F2I ? "fptosi" : "fptoui", a, LlvmType.integer(size));
                yield body.value(whole.type(), "freeze " + whole);
            }
            case B2B -> a;
            case F2B, I2B -> body.compare(op == Op.F2B ? "fcmp une" : "icmp ne", a, Term.integer(0, from));
            default -> {
                if (op == Op.F2F_RTZ && size < from) {
                    Term pair = body.call(LlvmType.real(size).times(2), "amdgcn.cvt.pkrtz", a, a);
                    yield body.elements(pair).get(0);
                }
                yield from == size ? a : body.cast(size < from ? "fptrunc" : "fpext", a, LlvmType.real(size));
            }
        };
    }

    private Term integer(Op op, int size, Term a, Term b) {
        int from = a.type().bits();
        return switch (op) {
            case INEG -> body.binary("sub", Term.integer(0, size), a);
            case INOT -> body.binary("xor", a, Term.integer(-1, size));
            case IABS -> body.call(a.type(), "abs" + a.type().suffix(), a, Term.FALSE);
            case ISHL, ISHR, USHR ->
                body.binary(op == Op.ISHL ? "shl" : op == Op.ISHR ? "ashr" : "lshr", a, count(b, size));
            case IMUL_HIGH, UMUL_HIGH -> {
                boolean signed = op == Op.IMUL_HIGH;
                yield highHalf(body.binary("mul", body.resize(a, 2 * size, signed), body.resize(b, 2 * size, signed)));
            }
            case BIT_COUNT -> body.resize(body.call(a.type(), "ctpop" + a.type().suffix(), a), size, false);
            case UCLZ -> zeros("ctlz", a);
            case UFIND_MSB -> body.binary("sub", Term.word(from - 1), zeros("ctlz", a));
            case FIND_LSB ->
                body.select(body.compare("icmp eq", a, Term.integer(0, from)), Term.word(-1), zeros("cttz", a));
            case PACK_64_2X32_SPLIT, PACK_32_2X16_SPLIT ->
                body.view(body.gather(a.type(), List.of(a, b)), LlvmType.integer(size));
            case UNPACK_64_2X32_SPLIT_X, UNPACK_32_2X16_SPLIT_X -> body.resize(a, size, false);
            case UNPACK_64_2X32_SPLIT_Y, UNPACK_32_2X16_SPLIT_Y -> highHalf(a);
            default -> throw new IllegalArgumentException(op + " is not an operation on integers");
        };
    }

    /** LLVM does not take a shift's count modulo the size. */
    private Term count(Term count, int size) {
        return count instanceof Term.Literal literal
                ? Term.integer(literal.bits() % size, size)
                : body.binary("and", body.resize(count, size, false), Term.integer(size - 1, size));
    }

    private Term highHalf(Term a) {
        int half = a.type().bits() / 2;
        return body.resize(body.binary("lshr", a, Term.integer(half, 2 * half)), half, false);
    }

    private Term zeros(String counter, Term a) {
        return body.resize(body.call(a.type(), counter + a.type().suffix(), a, Term.FALSE), Integer.SIZE, false);
    }
}
