package shale.opt.algebraic.syntax;

import java.util.List;
import shale.ir.api.opcode.Opcode;
import shale.opt.algebraic.api.RuleCondition;

/** What follows {@code if} in a rule, or a part of it. */
public sealed interface Condition {
    /** The words as they were written. */
    String text();

    /** {@code !operand}. */
    record Not(String text, Condition operand) implements Condition {}

    /** {@code left && right} if {@code both}, otherwise {@code left || right}. */
    record Junction(String text, boolean both, Condition left, Condition right) implements Condition {}

    /** A named test. */
    record Test(String text, RuleCondition test, List<Term> arguments) implements Condition {}

    /** A boolean computed from constants, which must be true in every component. */
    record Holds(String text, Term term) implements Condition {}

    /** {@code has(feature)}: whether the target has a feature. */
    record Feature(String text, String feature) implements Condition {}

    /** {@code native(opcode)}: whether the target takes an opcode at the size of the matched operation. */
    record Native(String text, Opcode opcode) implements Condition {}
}
