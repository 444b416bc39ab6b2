package shale.opt.algebraic.match;

import java.util.List;
import shale.ir.api.Constant;
import shale.ir.api.Operation;
import shale.ir.api.Value;
import shale.ir.api.opcode.Opcode;
import shale.ir.api.opcode.OperandType;
import shale.ir.api.service.Target;
import shale.ir.api.type.BaseType;
import shale.opt.algebraic.api.RuleCondition;
import shale.opt.algebraic.syntax.Condition;
import shale.opt.algebraic.syntax.Term;

/** Evaluates the condition of a matched rule. */
final class Conditions implements RuleCondition.Query {
    private final Target target;
    private final Terms terms;
    private Value[] arguments = new Value[2];
    private int component;
    private int width;

    Conditions(Target target, Terms terms) {
        this.target = target;
        this.terms = terms;
    }

    /** Whether a condition holds for each component, as the checker has tested it. */
    boolean holds(Condition condition, Operation root) {
        width = 1;
        for (component = 0; component < width; component++) {
            if (!holdsHere(condition, root)) {
                return false;
            }
        }
        return true;
    }

    private boolean holdsHere(Condition condition, Operation root) {
        if (condition instanceof Condition.Test test) {
            return passes(test);
        }
        if (condition instanceof Condition.Junction junction) {
            return holdsHere(junction.left(), root) == junction.both()
                    ? holdsHere(junction.right(), root)
                    : !junction.both();
        }
        if (condition instanceof Condition.Holds holds) {
            return ((Constant) here(holds.term())).bits() != 0;
        }
        if (condition instanceof Condition.Not not) {
            return !holdsHere(not.operand(), root);
        }
        return condition instanceof Condition.Native query
                ? isNative(query.opcode(), root)
                : target.has(((Condition.Feature) condition).feature());
    }

    private boolean passes(Condition.Test test) {
        List<Term> written = test.arguments();
        arguments = written.size() > arguments.length ? new Value[written.size()] : arguments;
        for (int i = 0; i < written.size(); i++) {
            arguments[i] = here(written.get(i));
        }
        return test.test().holds(this);
    }

    /** A term's value, or if that is a constant vector, its current component. */
    private Value here(Term term) {
        Value value = terms.peek(term);
        if (!(value instanceof Constant constant) || value.width() == 1) {
            return value;
        }
        width = Math.max(width, value.width());
        return value.shader().constant(value.bitSize(), constant.bits(component % value.width()));
    }

    private boolean isNative(Opcode opcode, Operation root) {
        OperandType sizing = opcode.operand(opcode.sizingOperand());
        OperandType result = opcode.result();
        int operandSize = sizing.isFixed() ? sizing.sizes() : root.operandSize();
        int freeSize = result.base() == BaseType.BOOL ? root.shader().booleanSize() : root.bitSize();
        return sizing.allows(operandSize)
                && target.isNative(
                        opcode,
                        operandSize,
                        result.tied() ? operandSize : result.isFixed() ? result.sizes() : freeSize);
    }

    @Override
    public Value argument(int index) {
        return arguments[index];
    }

    @Override
    public Target target() {
        return target;
    }
}
