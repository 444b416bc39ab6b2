package shale.ir.api.type;

import java.util.List;
import java.util.function.ToLongFunction;
import shale.ir.api.opcode.Arithmetic;
import shale.ir.api.opcode.FloatModes;
import shale.ir.api.opcode.Opcode;

/** A scalar that is constant once the specialization constants are known. */
public sealed interface SpecExpression {
    int bitSize();

    /** The bits of the result, given the bits of each specialization constant. */
    long evaluate(ToLongFunction<Parameter> values);

    default long defaultValue() {
        return evaluate(Parameter::defaultBits);
    }

    /** A fixed value. */
    record Literal(int bitSize, long bits) implements SpecExpression {
        @Override
        public long evaluate(ToLongFunction<Parameter> values) {
            return bits;
        }
    }

    /** A specialization constant. */
    record Parameter(int id, String name, BaseType base, int bitSize, long defaultBits) implements SpecExpression {
        @Override
        public long evaluate(ToLongFunction<Parameter> values) {
            return values.applyAsLong(this);
        }
    }

    /** An opcode applied to scalars. */
    record Applied(Opcode opcode, int bitSize, List<SpecExpression> operands) implements SpecExpression {
        public Applied {
            operands = List.copyOf(operands);
        }

        @Override
        public long evaluate(ToLongFunction<Parameter> values) {
            long[][] inputs = new long[operands.size()][];
            for (int i = 0; i < inputs.length; i++) {
                inputs[i] = new long[] {operands.get(i).evaluate(values)};
            }
            int operandSize = operands.get(opcode.sizingOperand()).bitSize();
            return opcode.evaluate(new Arithmetic(operandSize, bitSize, FloatModes.DEFAULT), inputs)[0];
        }
    }
}
