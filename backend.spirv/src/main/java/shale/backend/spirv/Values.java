package shale.backend.spirv;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Constant;
import shale.ir.api.Intrinsic;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.ir.api.Undefined;
import shale.ir.api.Value;
import shale.ir.api.type.BaseType;
import shale.isa.spirv.Spv;

/** The id that each of the IR's values has been given. */
final class Values {
    private final Constants constants;
    private final @Nullable Typed[] defined;

    Values(Shader shader, Constants constants) {
        this.constants = constants;
        defined = new Typed[shader.valueCount()];
    }

    void define(Value value, Typed typed) {
        defined[value.id()] = typed;
    }

    boolean isDefined(Value value) {
        return defined[value.id()] != null;
    }

    Typed of(Value value) {
        if (value instanceof Constant constant) {
            return Typed.constant(constant.bitSize(), constant.components());
        }
        if (value instanceof Undefined) {
            BaseType base = value.bitSize() == 1 ? BaseType.BOOL : BaseType.UINT;
            return new Typed(undefined(base, value), base, value.bitSize(), value.width());
        }
        return Objects.requireNonNull(defined[value.id()]);
    }

    Typed of(Intrinsic intrinsic, Role role) {
        return of(intrinsic.operand(role));
    }

    int undefined(BaseType base, Value shape) {
        return constants.declare(Spv.Undef, constants.type(base, shape.bitSize(), shape.width()));
    }
}
