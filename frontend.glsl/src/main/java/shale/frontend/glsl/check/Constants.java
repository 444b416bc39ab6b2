package shale.frontend.glsl.check;

import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.language.Log;
import shale.frontend.glsl.tree.ConstantEvaluator;
import shale.frontend.glsl.tree.Expression;
import shale.frontend.glsl.type.Numeric;
import shale.frontend.glsl.type.Scalar;
import shale.ir.api.opcode.Bits;
import shale.ir.api.type.SpecExpression;

/** Gets the values of expressions that must be constant. */
final class Constants {
    private final ConstantEvaluator evaluator;
    private final Log log;

    Constants(ConstantEvaluator evaluator, Log log) {
        this.evaluator = evaluator;
        this.log = log;
    }

    long[] value(Expression constant) {
        return constant instanceof Expression.Literal literal
                ? new long[] {literal.bits()}
                : evaluator.evaluate(constant);
    }

    @Nullable
    SpecExpression symbolic(Expression specialized) {
        return evaluator.symbolic(specialized);
    }

    /** The value of an expression that is known to be a constant integer scalar. */
    long integer(Expression constant) {
        Scalar scalar = ((Numeric) constant.type()).scalar();
        long bits = value(constant)[0];
        return scalar.isSigned() ? Bits.signed(bits, scalar.bitSize()) : bits;
    }

    /** The value of an integer constant, or nothing after reporting that the expression is none. */
    OptionalLong requireInteger(Expression expression, String what) {
        if (expression.type().isIntegerScalar() && expression.traits().isConstant()) {
            return OptionalLong.of(integer(expression));
        }
        if (!expression.isInvalid()) {
            log.error(
                    expression.position(),
                    what + " must be a constant integer"
                            + (expression.type().isIntegerScalar() ? "" : ", not '" + expression.type() + "'"));
        }
        return OptionalLong.empty();
    }
}
