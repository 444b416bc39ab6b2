package shale.backend.spirv;

import java.util.HashMap;
import java.util.Map;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.SpecExpression;
import shale.isa.spirv.Decoration;
import shale.isa.spirv.Spv;

/** Declares specialization constants, and the expressions over them that size arrays and workgroups. */
final class Specialization {
    private final Code globals;
    private final Map<SpecExpression, Typed> declared = new HashMap<>();

    Specialization(Module module, Constants constants) {
        globals = new Code(module, constants, true);
    }

    /** A constant instruction with the expression's value as a 32-bit size. */
    int size(SpecExpression expression) {
        return globals.as(BaseType.UINT, declare(expression));
    }

    /** An expression computed in the function, which can do more than a constant instruction. */
    Typed compute(SpecExpression expression, Operations operations) {
        return expression instanceof SpecExpression.Applied applied
                ? operations.emit(
                        applied.opcode(),
                        applied.bitSize(),
                        applied.operands().stream()
                                .map(operand -> compute(operand, operations))
                                .toArray(Typed[]::new))
                : declare(expression);
    }

    private Typed declare(SpecExpression expression) {
        Typed known = declared.get(expression);
        if (known != null) {
            return known;
        }
        if (expression instanceof SpecExpression.Applied applied) {
            known = new Operations(globals)
                    .emit(
                            applied.opcode(),
                            applied.bitSize(),
                            applied.operands().stream().map(this::declare).toArray(Typed[]::new));
        } else if (expression instanceof SpecExpression.Parameter parameter) {
            known = parameter(parameter);
        } else {
            known = Typed.constant(expression.bitSize(), expression.defaultValue());
        }
        declared.put(expression, known);
        return known;
    }

    private Typed parameter(SpecExpression.Parameter parameter) {
        Module module = globals.module;
        BaseType base = parameter.base();
        int type = globals.constants.type(base, parameter.bitSize(), 1);
        int id = base == BaseType.BOOL
                ? module.define(
                        module.globals,
                        parameter.defaultBits() == 0 ? Spv.SpecConstantFalse : Spv.SpecConstantTrue,
                        type)
                : module.define(
                        module.globals,
                        Spv.SpecConstant,
                        type,
                        Constants.literal(base, parameter.bitSize(), parameter.defaultBits()));
        module.decorate(id, Decoration.SpecId, parameter.id());
        if (!parameter.name().isEmpty()) {
            module.name(id, parameter.name());
        }
        return new Typed(id, base, parameter.bitSize(), 1);
    }
}
