package shale.opt.scalar;

import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Builder;
import shale.ir.api.Constant;
import shale.ir.api.Deref;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.Operation;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.ir.api.Space;
import shale.ir.api.Undefined;
import shale.ir.api.Value;
import shale.ir.api.Variable;
import shale.ir.api.opcode.Op;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.Phase;
import shale.ir.api.service.Rewriter;
import shale.ir.api.type.Type;
import shale.ir.core.variable.Scalars;

/**
 * Evaluates what is known when compiling: operations on constants, selects with a known choice, reads of constants and
 * what is undefined.
 *
 * <pre>
 * x = iadd 2, 3; y = bcsel c, x, undefined
 * y = 5
 * </pre>
 */
@Component
public final class Folding implements Rewriter {
    @Override
    public PassInfo info() {
        return PassInfo.named("opt.fold", "Evaluates operations on constants and on undefined values.")
                .in(Phase.values())
                .after("opt.dead-code")
                .build();
    }

    @Override
    public Session open(Shader shader, PassContext context) {
        return (instruction, builder) -> {
            if (instruction instanceof Operation operation) {
                return fold(operation, builder);
            }
            return instruction instanceof Intrinsic intrinsic && fold(intrinsic, builder);
        };
    }

    private static boolean fold(Operation operation, Builder builder) {
        if (operation.is(Op.BCSEL)) {
            return replace(operation, chosen(operation));
        }
        int constants = 0;
        for (int i = 0; i < operation.operandCount(); i++) {
            Value operand = operation.operand(i);
            if (operand instanceof Constant) {
                constants++;
            } else if (operand instanceof Undefined && !operation.is(Op.VEC)) {
                // The result is not free to be anything, as in a clamp of it, so the operand gets a value.
                operation.setOperand(i, builder.integerLike(operand, 0));
                return true;
            }
        }
        return constants == operation.operandCount() && replace(operation, evaluated(operation));
    }

    private static @Nullable Value evaluated(Operation operation) {
        return Operation.fold(operation.shader(), operation.opcode(), operation.bitSize(), operation.operands());
    }

    private static @Nullable Value chosen(Operation select) {
        Value whenTrue = select.operand(1);
        Value whenFalse = select.operand(2);
        if (whenTrue == whenFalse || whenTrue instanceof Undefined || select.operand(0) instanceof Undefined) {
            return whenFalse;
        }
        if (whenFalse instanceof Undefined) {
            return whenTrue;
        }
        if (!(select.operand(0) instanceof Constant condition)) {
            return null;
        }
        return condition.isAll(0) ? whenFalse : condition.isAll(-1) ? whenTrue : evaluated(select);
    }

    private static boolean fold(Intrinsic intrinsic, Builder builder) {
        return switch (intrinsic.op()) {
            case STORE_OUTPUT, STORE_BUILT_IN -> removeIf(intrinsic, intrinsic.operand(Role.DATA) instanceof Undefined);
            case TERMINATE, DEMOTE ->
                removeIf(intrinsic, intrinsic.operand(Role.CONDITION) instanceof Constant known && known.isAll(0));
            case LOAD_DEREF -> replace(intrinsic, initialValue(intrinsic.deref(), builder));
            case VOTE_ANY, VOTE_ALL -> replace(intrinsic, ifConstant(intrinsic.operand(Role.CONDITION)));
            case READ_FIRST, READ_LANE, SHUFFLE, QUAD_BROADCAST, QUAD_SWAP ->
                replace(intrinsic, ifConstant(intrinsic.operand(Role.DATA)));
            default -> false;
        };
    }

    private static @Nullable Value ifConstant(Value value) {
        return value instanceof Constant ? value : null;
    }

    private static @Nullable Value initialValue(Deref source, Builder builder) {
        Variable variable = source.variable();
        long[] scalars = variable == null || variable.space() != Space.CONSTANT ? null : variable.initializer();
        if (scalars == null || Scalars.choices(source) != 1) {
            return null;
        }
        int bitSize = ((Type.Vector) source.type()).bitSize();
        return Scalars.read(builder, source, index -> source.shader().constant(bitSize, scalars[index]));
    }

    private static boolean removeIf(Instruction instruction, boolean useless) {
        if (useless) {
            instruction.remove();
        }
        return useless;
    }

    private static boolean replace(Instruction instruction, @Nullable Value replacement) {
        if (replacement != null) {
            instruction.replaceWith(replacement);
        }
        return replacement != null;
    }
}
