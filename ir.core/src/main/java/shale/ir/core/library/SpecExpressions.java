package shale.ir.core.library;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Constant;
import shale.ir.api.Operation;
import shale.ir.api.SpecValue;
import shale.ir.api.Swizzle;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.type.SpecExpression;

/** Recovers a specialization expression from the instructions that compute it. */
public final class SpecExpressions {
    private SpecExpressions() {}

    /** One component of a value, or null unless it comes from constants and specialization constants alone. */
    public static @Nullable SpecExpression of(Value value, int component) {
        if (value instanceof Constant constant) {
            return new SpecExpression.Literal(constant.bitSize(), constant.bits(component));
        }
        if (value instanceof Swizzle swizzle) {
            return of(swizzle.source(), swizzle.component(component));
        }
        if (!(value instanceof Operation operation)) {
            return value instanceof SpecValue specialized ? specialized.expression() : null;
        }
        if (operation.is(Op.VEC)) {
            return of(operation.operand(component), 0);
        }
        List<SpecExpression> operands = Stream.of(operation.operands())
                .map(operand -> of(operand, component))
                .filter(Objects::nonNull)
                .toList();
        return operands.size() == operation.operandCount() && operation.opcode().isPerComponent()
                ? new SpecExpression.Applied(operation.opcode(), operation.bitSize(), operands)
                : null;
    }
}
