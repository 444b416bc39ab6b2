package shale.ir.api;

import java.util.List;

/** Runs one of two blocks. Each ends in a yield, or in a break out of the enclosing loop. */
public final class If extends Construct {
    private Block thenBlock;
    private Block elseBlock;

    /** Both blocks start with only a yield. The condition is a scalar boolean of any size. */
    public If(Shader shader, Value condition) {
        super(shader, condition);
        thenBlock = new Block(shader, this, Jump.Kind.YIELD);
        elseBlock = new Block(shader, this, Jump.Kind.YIELD);
    }

    public Value condition() {
        return operand(0);
    }

    public Block thenBlock() {
        return thenBlock;
    }

    public Block elseBlock() {
        return elseBlock;
    }

    /** Swaps the blocks and takes the negation of the condition as the new one. */
    public void invert(Value negatedCondition) {
        Block first = thenBlock;
        thenBlock = elseBlock;
        elseBlock = first;
        setOperand(0, negatedCondition);
    }

    @Override
    public List<Block> blocks() {
        return List.of(thenBlock, elseBlock);
    }

    @Override
    public List<Jump> exits() {
        Jump first = thenBlock.terminator();
        Jump second = elseBlock.terminator();
        if (first.kind() != Jump.Kind.YIELD) {
            return second.kind() == Jump.Kind.YIELD ? List.of(second) : List.of();
        }
        return second.kind() == Jump.Kind.YIELD ? List.of(first, second) : List.of(first);
    }

    @Override
    Instruction withOperands(Shader into, Value[] newOperands) {
        If copy = new If(into, newOperands[0]);
        copy.setHint(hint());
        return copy;
    }
}
