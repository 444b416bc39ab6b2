package shale.opt.algebraic.match;

import java.util.Locale;
import shale.ir.api.Constant;
import shale.ir.api.Value;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Floats;
import shale.ir.api.opcode.Rounding;
import shale.ir.core.analysis.FloatRange;
import shale.ir.core.analysis.Interval;
import shale.ir.core.analysis.Ranges;
import shale.opt.algebraic.api.RuleCondition;

/** The conditions that every rule file can use. The manual's page on rules says what each means. */
public enum BuiltInCondition implements RuleCondition {
    IS_CONSTANT(1),
    IS_USED_ONCE(1),
    IS_POWER_OF_TWO(1),
    IS_LOW_MASK(1),
    IS_NOT_NEGATIVE(1),
    ALWAYS_ULT(2),
    ALWAYS_ULE(2),
    ALWAYS_ILT(2),
    ALWAYS_ILE(2),
    SHARE_NO_BITS(2),
    SUM_FITS(2),
    IS_NUMBER(1),
    IS_FINITE(1),
    IS_WHOLE(1),
    IS_NORMAL(1),
    IS_MODERATE(1),
    ALWAYS_FLT(2),
    ALWAYS_FLE(2),
    ROUNDS_TO_NEAREST(1);

    private final int arity;

    BuiltInCondition(int arity) {
        this.arity = arity;
    }

    @Override
    public String conditionName() {
        return name().toLowerCase(Locale.ROOT);
    }

    @Override
    public int arity() {
        return arity;
    }

    @Override
    public boolean isAboutValues() {
        return this != IS_CONSTANT && this != IS_USED_ONCE;
    }

    @Override
    public boolean holds(Query query) {
        Value a = query.argument(0);
        Value b = query.argument(arity - 1);
        return switch (this) {
            case IS_CONSTANT -> a instanceof Constant;
            case IS_USED_ONCE -> a.isUsedOnce();
            case IS_POWER_OF_TWO -> a instanceof Constant constant && Long.bitCount(constant.bits()) == 1;
            case IS_LOW_MASK -> a instanceof Constant constant && (constant.bits() & (constant.bits() + 1)) == 0;
            case IS_NOT_NEGATIVE -> Ranges.signed(a).isNonNegative();
            case ALWAYS_ULT -> isBelow(a, b, true);
            case ALWAYS_ULE -> isBelow(a, b, false);
            case ALWAYS_ILT -> Ranges.signed(a).max() < Ranges.signed(b).min();
            case ALWAYS_ILE -> Ranges.signed(a).max() <= Ranges.signed(b).min();
            case SHARE_NO_BITS -> (PossibleBits.of(a) & PossibleBits.of(b)) == 0;
            case SUM_FITS -> Long.compareUnsigned(greatest(a), Bits.mask(a.bitSize()) - greatest(b)) <= 0;
            case IS_NUMBER -> !FloatRange.of(a).mayBeNaN();
            case IS_FINITE -> FloatRange.of(a).isFinite();
            case IS_WHOLE -> FloatRange.of(a).whole();
            case IS_NORMAL -> isWithin(a, Floats.smallestNormal(a.bitSize()));
            case IS_MODERATE -> isWithin(a, Math.scalb(1.0, -Floats.fractionBits(a.bitSize()) / 2 - 1));
            case ALWAYS_FLT, ALWAYS_FLE -> isLess(FloatRange.of(a), FloatRange.of(b), this == ALWAYS_FLT);
            case ROUNDS_TO_NEAREST -> a.shader().floatModes().of(a.bitSize()).rounding() == Rounding.NEAREST_EVEN;
        };
    }

    private static boolean isBelow(Value a, Value b, boolean strictly) {
        Interval range = Ranges.signed(b);
        long least = range.isNonNegative() || range.max() < 0 ? Bits.truncate(range.min(), b.bitSize()) : 0;
        return (least != 0 || !strictly) && Long.compareUnsigned(greatest(a), least) < (strictly ? 0 : 1);
    }

    private static long greatest(Value value) {
        return value instanceof Constant constant ? constant.bits() : Ranges.unsignedMax(value);
    }

    private static boolean isWithin(Value value, double least) {
        double magnitude = value instanceof Constant constant ? Math.abs(constant.real(0)) : 0;
        return magnitude >= least && magnitude <= 1 / least;
    }

    private static boolean isLess(FloatRange a, FloatRange b, boolean strictly) {
        return !a.mayBeNaN() && !b.mayBeNaN() && (strictly ? a.max() < b.min() : a.max() <= b.min());
    }
}
