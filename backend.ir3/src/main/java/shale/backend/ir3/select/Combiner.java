package shale.backend.ir3.select;

import static shale.backend.ir3.mir.Files.FULL;
import static shale.backend.ir3.mir.Files.HALF;

import shale.backend.common.mir.Constant;
import shale.backend.common.mir.Operand;
import shale.backend.ir3.mir.Files;
import shale.ir.api.Attribute;
import shale.ir.api.Intrinsic;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Floats;
import shale.ir.api.opcode.Op;
import shale.isa.ir3.Alu.Condition;
import shale.isa.ir3.Ir3Op;

/** The operation of a reduction or scan, on one component that is held in full registers whatever its size. */
final class Combiner {
    private final Emitter emit;
    private final IntegerArithmetic integers;
    private final Op op;
    private final int bitSize;

    Combiner(Emitter emit, IntegerArithmetic integers, Intrinsic intrinsic) {
        this.emit = emit;
        this.integers = integers;
        op = intrinsic.get(Attribute.OPERATION, Op.class);
        bitSize = intrinsic.bitSize();
        if (bitSize == Long.SIZE && (isFloat() || op == Op.IMUL)) {
            throw intrinsic.error("Adreno does not support a 64-bit " + op.mnemonic() + " across a subgroup");
        }
    }

    private boolean isFloat() {
        return op == Op.FADD || op == Op.FMUL || op == Op.FMIN || op == Op.FMAX;
    }

    private boolean isSigned() {
        return op == Op.IMIN || op == Op.IMAX;
    }

    Operand[] widen(Operand[] words) {
        return Files.isHalf(bitSize)
                ? new Operand[] {integers.resize(words[0], bitSize, Integer.SIZE, isSigned())}
                : words;
    }

    Operand[] narrow(Operand[] words) {
        return Files.isHalf(bitSize) ? new Operand[] {emit.resize(words[0], HALF)} : words;
    }

    Operand[] identity() {
        long bits = switch (op) {
            case IMUL -> 1;
            case IAND, UMIN -> Bits.mask(bitSize);
            case IMIN -> Bits.mask(bitSize - 1);
            case IMAX -> ~Bits.mask(bitSize - 1);
            case FMUL -> Floats.bits(1, bitSize);
            case FMIN -> Floats.bits(Double.POSITIVE_INFINITY, bitSize);
            case FMAX -> Floats.bits(Double.NEGATIVE_INFINITY, bitSize);
            default -> 0;
        };
        Constant low = Constant.of32((int) bits);
        return bitSize == Long.SIZE
                ? new Operand[] {low, Constant.of32((int) (bits >> Integer.SIZE))}
                : new Operand[] {low};
    }

    Operand[] combine(Operand[] a, Operand[] b) {
        if (bitSize == Long.SIZE) {
            return combinePairs(a, b);
        }
        if (!isFloat()) {
            Operand result =
                    op == Op.IMUL ? integers.multiply(a[0], b[0]) : emit.op(IntegerArithmetic.opcode(op), a[0], b[0]);
            return new Operand[] {result};
        }
        Ir3Op opcode =
                op == Op.FADD ? Ir3Op.ADD_F : op == Op.FMUL ? Ir3Op.MUL_F : op == Op.FMIN ? Ir3Op.MIN_F : Ir3Op.MAX_F;
        Operand result = emit.op(opcode, narrow(a)[0], narrow(b)[0]);
        return new Operand[] {emit.resize(result, FULL)};
    }

    private Operand[] combinePairs(Operand[] a, Operand[] b) {
        Ir3Op opcode = IntegerArithmetic.opcode(op);
        Operand low = emit.op(opcode, a[0], b[0]);
        Operand high = emit.op(opcode, a[1], b[1]);
        if (op == Op.IADD) {
            return new Operand[] {low, emit.op(opcode, high, emit.compare(Condition.LT, low, a[0]))};
        }
        if (op == Op.IAND || op == Op.IOR || op == Op.IXOR) {
            return new Operand[] {low, high};
        }
        // The high words choose, and where they are equal the low ones do, without a sign.
        Operand tied = emit.op(op == Op.IMIN || op == Op.UMIN ? Ir3Op.MIN_U : Ir3Op.MAX_U, a[0], b[0]);
        Operand chosen = emit.select(emit.compare(Condition.EQ, high, a[1]), a[0], b[0]);
        return new Operand[] {emit.select(emit.compare(Condition.EQ, a[1], b[1]), tied, chosen), high};
    }
}
