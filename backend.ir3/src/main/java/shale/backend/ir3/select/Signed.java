package shale.backend.ir3.select;

import shale.backend.common.mir.Operand;

/** A source with its modifiers. The absolute value is taken first. */
record Signed(Operand operand, boolean negated, boolean absolute) {
    static Signed of(Operand operand) {
        return new Signed(operand, false, false);
    }

    Signed negate() {
        return new Signed(operand, !negated, absolute);
    }

    Signed magnitude() {
        return new Signed(operand, false, true);
    }

    Signed with(Operand other) {
        return new Signed(other, negated, absolute);
    }
}
