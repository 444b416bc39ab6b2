package shale.frontend.glsl.check;

import java.util.ArrayList;
import java.util.List;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.language.Keywords;
import shale.frontend.glsl.tree.Expression;
import shale.frontend.glsl.tree.Traits;
import shale.frontend.glsl.type.ArrayType;
import shale.frontend.glsl.type.Content;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Numeric;
import shale.frontend.glsl.type.Opaque;
import shale.frontend.glsl.type.Reference;
import shale.frontend.glsl.type.Scalar;
import shale.frontend.glsl.type.Special;
import shale.frontend.glsl.type.StructType;
import shale.ir.api.type.Type;

/** Constructors and initializer lists. */
public final class Constructors {
    private final Checker checker;

    Constructors(Checker checker) {
        this.checker = checker;
    }

    /** The type of one entry of an initializer list, or the error type if the list has no such entry. */
    public static GlslType partType(GlslType whole, int index) {
        if (whole instanceof ArrayType array) {
            return array.element();
        }
        if (whole instanceof StructType struct) {
            return index < struct.members().size() ? struct.members().get(index).type() : Special.ERROR;
        }
        return whole instanceof Numeric numeric && !numeric.isScalar() ? numeric.element() : Special.ERROR;
    }

    public Expression list(GlslType type, List<Expression> parts, long position) {
        if (!checker.dialect().require(Feature.PACK_420, position, "an initializer list") || !readAll(type, parts)) {
            return new Expression.Invalid(position);
        }
        return fromParts(type, parts, position);
    }

    public Expression construct(GlslType type, List<Expression> arguments, long position) {
        if (!readAll(type, arguments)) {
            return new Expression.Invalid(position);
        }
        if (arguments.isEmpty()) {
            return checker.invalid(position, "a constructor needs arguments");
        }
        if (type instanceof Opaque opaque) {
            return combinedSampler(opaque, arguments, position);
        }
        GlslType first = arguments.get(0).type();
        if (type instanceof Reference || (type instanceof Numeric && first instanceof Reference)) {
            boolean fine = arguments.size() == 1 && isAddress(type) && isAddress(first);
            return fine
                    ? node(type, arguments, position)
                    : checker.invalid(
                            position, "a reference converts only to and from 'uint64_t', 'uvec2' and other references");
        }
        return type instanceof Numeric numeric
                ? fromComponents(numeric, arguments, position)
                : fromParts(type, arguments, position);
    }

    private boolean readAll(GlslType type, List<Expression> arguments) {
        boolean valid = type != Special.ERROR;
        for (Expression argument : arguments) {
            valid &= !checker.operators().read(argument).isInvalid();
        }
        return valid;
    }

    private static boolean isAddress(GlslType type) {
        return type instanceof Reference || type == Numeric.of(Scalar.UINT64, 1) || type == Numeric.of(Scalar.UINT, 2);
    }

    private Expression fromComponents(Numeric type, List<Expression> arguments, long position) {
        long components = 0;
        for (Expression argument : arguments) {
            if (!(argument.type() instanceof Numeric given)) {
                return checker.invalid(
                        argument.position(), "a '" + type + "' cannot be made from a '" + argument.type() + "'");
            }
            if (components >= type.components()) {
                return checker.invalid(argument.position(), "too many arguments for '" + type + "'");
            }
            if (type.isMatrix() && given.isMatrix()) {
                if (arguments.size() > 1) {
                    return checker.invalid(
                            argument.position(), "a matrix that is made from a matrix takes no other argument");
                }
                checker.dialect().require(Feature.AFTER_110, position, "making a matrix from a matrix");
                return node(type, arguments, position);
            }
            components += given.components();
        }
        if (components != 1 && components < type.components()) {
            return checker.invalid(
                    position, "'" + type + "' needs " + type.components() + " components, but gets " + components);
        }
        return node(type, arguments, position);
    }

    private Expression fromParts(GlslType declared, List<Expression> parts, long position) {
        GlslType type = declared;
        if (declared instanceof ArrayType array) {
            checker.dialect().require(Feature.GLSL_120, position, "an array constructor");
            GlslType element = TypeRules.sizedLike(array.element(), parts.get(0).type());
            type = array.isUnsized() ? new ArrayType(element, parts.size()) : array.with(element);
        }
        int expected = partCount(type);
        if (expected == 0 || type.contains(Content.OPAQUE | Content.UNSIZED)) {
            return checker.invalid(position, "a '" + type + "' cannot be made this way");
        }
        if (parts.size() != expected) {
            return checker.invalid(position, "'" + type + "' needs " + expected + " values, but gets " + parts.size());
        }
        List<Expression> converted = new ArrayList<>(expected);
        for (int i = 0; i < expected; i++) {
            converted.add(checker.conversions().require(parts.get(i), partType(type, i), "the constructor"));
            if (converted.get(i).isInvalid()) {
                return converted.get(i);
            }
        }
        return node(type, converted, position);
    }

    private static int partCount(GlslType type) {
        if (type instanceof ArrayType array) {
            return array.symbolicLength() == null ? array.length() : 0;
        }
        if (type instanceof StructType struct) {
            return struct.members().size();
        }
        return type instanceof Numeric numeric && !numeric.isScalar() ? numeric.length() : 0;
    }

    private Expression combinedSampler(Opaque type, List<Expression> arguments, long position) {
        if (type.image().usage() != Type.Usage.COMBINED || !checker.dialect().has(Feature.VULKAN)) {
            return checker.invalid(position, "a '" + type + "' cannot be constructed");
        }
        String texture = type.spelling().replace("sampler", "texture").replace("Shadow", "");
        boolean fine = arguments.size() == 2
                && arguments.get(0).type().equals(Keywords.type(texture))
                && arguments.get(1).type() instanceof Opaque sampler
                && sampler.image().usage() == Type.Usage.SAMPLER;
        return fine
                ? node(type, arguments, position)
                : checker.invalid(position, "a '" + type + "' is made from a '" + texture + "' and a 'sampler'");
    }

    private static Expression node(GlslType type, List<Expression> arguments, long position) {
        return new Expression.Construction(type, position, Traits.of(arguments), arguments);
    }
}
