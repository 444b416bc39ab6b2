package shale.opt.algebraic.match;

import shale.ir.api.Constant;
import shale.ir.api.Operation;
import shale.ir.api.Value;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Op;
import shale.ir.core.analysis.Ranges;

/** Which bits of an integer can be set. It adds what masks and shifts say to what {@link Ranges} knows. */
final class PossibleBits {
    private static final int DEPTH = 5;

    private PossibleBits() {}

    static long of(Value value) {
        return of(value, DEPTH) & upTo(Ranges.unsignedMax(value));
    }

    private static long upTo(long max) {
        return Bits.mask(Long.SIZE - Long.numberOfLeadingZeros(max));
    }

    private static long of(Value value, int depth) {
        if (value instanceof Constant constant) {
            long bits = 0;
            for (int i = 0; i < constant.width(); i++) {
                bits |= constant.bits(i);
            }
            return bits;
        }
        long bits = depth > 0 && value instanceof Operation operation && operation.opcode() instanceof Op op
                ? ofOperation(op, operation, depth - 1)
                : upTo(Ranges.unsignedMax(value));
        return Bits.truncate(bits, value.bitSize());
    }

    private static long ofOperation(Op op, Operation operation, int depth) {
        return switch (op) {
            case U2U -> of(operation.operand(0), depth);
            case BCSEL -> of(operation.operand(1), depth) | of(operation.operand(2), depth);
            case ISHL, USHR -> shifted(operation, depth);
            case IAND -> of(operation.operand(0), depth) & of(operation.operand(1), depth);
            case IOR, IXOR -> of(operation.operand(0), depth) | of(operation.operand(1), depth);
            case IADD -> sum(of(operation.operand(0), depth), of(operation.operand(1), depth));
            case IMUL, AMUL -> {
                int zeros = Long.numberOfTrailingZeros(of(operation.operand(0), depth))
                        + Long.numberOfTrailingZeros(of(operation.operand(1), depth));
                yield ~Bits.mask(Math.min(zeros, Long.SIZE));
            }
            default -> upTo(Ranges.unsignedMax(operation));
        };
    }

    private static long sum(long left, long right) {
        long either = left | right;
        if ((left & right) == 0) {
            return either;
        }
        return (either < 0 ? -1 : upTo(left + right)) & -Long.lowestOneBit(either);
    }

    private static long shifted(Operation shift, int depth) {
        long bits = of(shift.operand(0), depth);
        if (shift.operand(1) instanceof Constant constant && constant.width() == 1) {
            int count = (int) constant.bits() & (shift.bitSize() - 1);
            return shift.is(Op.ISHL) ? bits << count : bits >>> count;
        }
        return shift.is(Op.ISHL) ? -Long.lowestOneBit(bits) : upTo(bits);
    }
}
