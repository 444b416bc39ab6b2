package shale.ir.api;

import shale.ir.api.type.SpecExpression;

/** A scalar that depends on specialization constants, until a pass fixes them. */
public final class SpecValue extends Instruction {
    private final SpecExpression expression;

    public SpecValue(Shader shader, SpecExpression expression) {
        super(shader, expression.bitSize(), 1);
        this.expression = expression;
    }

    public SpecExpression expression() {
        return expression;
    }

    @Override
    Instruction withOperands(Shader into, Value[] newOperands) {
        return new SpecValue(into, expression);
    }

    @Override
    boolean hasSameAttributes(Instruction other) {
        return other instanceof SpecValue value && expression.equals(value.expression);
    }

    @Override
    int attributeHash() {
        return Long.hashCode(expression.defaultValue());
    }
}
