package shale.backend.gcn.select.emit;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shale.backend.common.mir.Operand;
import shale.ir.api.Constant;
import shale.ir.api.Intrinsic;
import shale.ir.api.Operation;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.ir.api.Undefined;
import shale.ir.api.Value;

/**
 * Where each IR value is. A 1-bit boolean is a lane mask. A wider boolean is an integer, and also has a mask if a
 * comparison made it, so that the integer dies unless its bits are looked at.
 */
public final class Values {
    private final @Nullable Operand[] scalars;
    private final Operand[] @Nullable [] vectors;
    private final @Nullable Operand[] masks;

    public Values(Shader shader) {
        scalars = new Operand[shader.valueCount()];
        vectors = new Operand[shader.valueCount()][];
        masks = new Operand[shader.booleanSize() == 1 ? 0 : shader.valueCount()];
    }

    /** A scalar. What is undefined reads as zero. */
    public Operand of(Value value) {
        Operand operand = scalars[value.id()];
        return operand != null ? operand : component(value, 0);
    }

    public Operand of(Intrinsic intrinsic, Role role) {
        return of(intrinsic.operand(role));
    }

    public Operand component(Value value, int index) {
        if (value instanceof Constant constant) {
            return Literals.sized(constant.bits(index), value.bitSize());
        }
        if (value instanceof Undefined) {
            return Literals.sized(0, value.bitSize());
        }
        return Objects.requireNonNull(
                value.width() == 1 ? scalars[value.id()] : Objects.requireNonNull(vectors[value.id()])[index]);
    }

    /** A new array of the components. */
    public Operand[] components(Value value) {
        Operand[] components = new Operand[value.width()];
        for (int i = 0; i < components.length; i++) {
            components[i] = component(value, i);
        }
        return components;
    }

    /** A new array of an operation's operands, which are scalars. */
    public Operand[] operands(Operation operation) {
        Operand[] operands = new Operand[operation.operandCount()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = of(operation.operand(i));
        }
        return operands;
    }

    public boolean isDefined(Value value) {
        return scalars[value.id()] != null;
    }

    public void define(Value value, Operand operand) {
        scalars[value.id()] = operand;
    }

    public void define(Value value, Operand[] components) {
        if (components.length == 1) {
            define(value, components[0]);
        } else {
            vectors[value.id()] = components;
        }
    }

    /** The lane mask of a boolean, if it has one already. */
    public @Nullable Operand mask(Value value) {
        if (value.bitSize() == 1) {
            return of(value);
        }
        return value.id() < masks.length ? masks[value.id()] : null;
    }

    /** Offers the lane mask of a boolean that is wider than one bit. */
    public void defineMask(Value value, Operand mask) {
        if (value.id() < masks.length) {
            masks[value.id()] = mask;
        }
    }

    /** The registers that one component of a number fills. */
    public static int registers(Value value) {
        return value.bitSize() == Long.SIZE ? 2 : 1;
    }
}
