package shale.ir.api;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;

/**
 * Runs its body until a break. The body ends in the loop's only continue, or in a break if it never repeats. The loop's
 * operands are the first values of its parameters, and the continue's operands are the next ones.
 */
public final class Loop extends Construct {
    private final Block body;
    private final List<Phi> parameters = new ArrayList<>();

    final List<Jump> breaks = new ArrayList<>();

    /** The body starts with only a continue. */
    public Loop(Shader shader) {
        super(shader);
        body = new Block(shader, this, Jump.Kind.CONTINUE);
    }

    public Block body() {
        return body;
    }

    public boolean repeats() {
        return body.terminator().kind() == Jump.Kind.CONTINUE;
    }

    /** The values that are carried from one iteration to the next. The list must not be changed. */
    public List<Phi> parameters() {
        return parameters;
    }

    /** Adds a parameter, which keeps its value until the continue's operand is set. */
    public Phi addParameter(Value initial) {
        Phi parameter = new Phi(this, true, parameters.size(), initial.bitSize(), initial.width());
        parameters.add(parameter);
        addOperand(initial);
        if (repeats()) {
            body.terminator().addOperand(parameter);
        }
        touch();
        return parameter;
    }

    /** Removes the parameters that a test picks, which only each other may still use. Returns whether any went. */
    public boolean removeParameters(Predicate<Phi> dead) {
        BitSet removed = Phi.removeFrom(parameters, dead);
        if (removed.isEmpty()) {
            return false;
        }
        removeOperands(removed);
        if (repeats()) {
            body.terminator().removeOperands(removed);
        }
        touch();
        return true;
    }

    @Override
    public List<Block> blocks() {
        return List.of(body);
    }

    /** The breaks, in no particular order. The list must not be changed. */
    @Override
    public List<Jump> exits() {
        return breaks;
    }

    @Override
    Instruction withOperands(Shader into, Value[] newOperands) {
        Loop copy = new Loop(into);
        copy.setHint(hint());
        return copy;
    }
}
