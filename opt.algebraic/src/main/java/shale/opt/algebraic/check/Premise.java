package shale.opt.algebraic.check;

import java.util.ArrayList;
import java.util.List;
import shale.ir.api.Shader;
import shale.ir.api.Value;
import shale.ir.api.opcode.FloatModes;
import shale.ir.api.service.Target;
import shale.opt.algebraic.api.RuleCondition;
import shale.opt.algebraic.syntax.Condition;
import shale.opt.algebraic.syntax.Term;

/**
 * Decides whether a rule's condition could hold in some compile that meets the current inputs at run time. A fact that
 * is true of them may be unknown to a compile, and uses and targets may be anything.
 */
final class Premise implements RuleCondition.Query {
    private final Instance instance;
    private final Evaluator evaluator;
    private final Shader shader = Sandbox.emptyShader();
    private final Target target = Sandbox.target(List.of());
    private final List<Value> arguments = new ArrayList<>();

    Premise(Instance instance, Evaluator evaluator, FloatModes modes) {
        this.instance = instance;
        this.evaluator = evaluator;
        shader.setFloatModes(modes);
    }

    /** The pattern must have been evaluated. */
    boolean mayHold() {
        Condition condition = instance.rule().condition();
        if (condition == null) {
            return true;
        }
        int width = evaluate(condition);
        for (int component = 0; component < width; component++) {
            if (!mayBe(true, condition, component)) {
                return false;
            }
        }
        return true;
    }

    /** Evaluates a condition's terms, and returns the width of the widest. */
    private int evaluate(Condition condition) {
        if (condition instanceof Condition.Not not) {
            return evaluate(not.operand());
        }
        if (condition instanceof Condition.Junction junction) {
            return Math.max(evaluate(junction.left()), evaluate(junction.right()));
        }
        int width = 1;
        for (Term term : condition instanceof Condition.Test test
                ? test.arguments()
                : condition instanceof Condition.Holds holds ? List.of(holds.term()) : List.<Term>of()) {
            evaluator.evaluate(term);
            width = Math.max(width, instance.width(term));
        }
        return width;
    }

    private boolean mayBe(boolean answer, Condition condition, int component) {
        if (condition instanceof Condition.Not not) {
            return mayBe(!answer, not.operand(), component);
        }
        if (condition instanceof Condition.Junction junction) {
            return junction.both() == answer
                    ? mayBe(answer, junction.left(), component) && mayBe(answer, junction.right(), component)
                    : mayBe(answer, junction.left(), component) || mayBe(answer, junction.right(), component);
        }
        if (condition instanceof Condition.Holds holds) {
            return (bits(holds.term(), component) != 0) == answer;
        }
        return !(condition instanceof Condition.Test test && test.test().isAboutValues())
                || mayAnswer(answer, test, component);
    }

    private boolean mayAnswer(boolean answer, Condition.Test test, int component) {
        arguments.clear();
        for (Term argument : test.arguments()) {
            if (!answer && !argument.isConstant()) {
                return true;
            }
            arguments.add(shader.constant(instance.size(argument), bits(argument, component)));
        }
        return test.test().holds(this) == answer;
    }

    private long bits(Term term, int component) {
        return evaluator.value(term)[component % instance.width(term)];
    }

    @Override
    public Value argument(int index) {
        return arguments.get(index);
    }

    @Override
    public Target target() {
        return target;
    }
}
