package shale.frontend.glsl.check;

import java.util.Arrays;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.language.Dialect;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.language.Log;
import shale.frontend.glsl.preprocess.NumberText;
import shale.frontend.glsl.preprocess.Token;
import shale.frontend.glsl.tree.Expression;
import shale.frontend.glsl.type.Numeric;
import shale.frontend.glsl.type.Scalar;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Floats;

/** Gives number tokens their types and values. */
public final class Literals {
    private final Dialect dialect;
    private final Log log;
    /** By the id of the spelling: most numbers appear many times. */
    private Expression.@Nullable Literal[] known = new Expression.Literal[256];

    Literals(Dialect dialect, Log log) {
        this.dialect = dialect;
        this.log = log;
    }

    public Expression number(Token token) {
        int id = token.name().id();
        if (id >= known.length) {
            known = Arrays.copyOf(known, id * 2);
        }
        Expression.Literal literal = known[id];
        if (literal != null) {
            return new Expression.Literal(literal.type(), token.position(), literal.bits());
        }
        literal = parse(token);
        known[id] = literal;
        return literal == null ? new Expression.Invalid(token.position()) : literal;
    }

    private Expression.@Nullable Literal parse(Token token) {
        NumberText text = NumberText.of(token.text());
        Scalar scalar = text.isFloat() ? floatType(text.suffix()) : integerType(text.suffix());
        if (scalar == null) {
            log.error(token.position(), token.describe() + " is not a number");
            return null;
        }
        Feature feature = text.suffix().equals("f") && dialect.isEs() ? Feature.GLSL_120 : Feature.of(scalar);
        if (!dialect.has(feature)) {
            log.error(token.position(), dialect.explain(feature, "the suffix of " + token.describe()));
            return null;
        }
        OptionalLong bits = text.isFloat() ? OptionalLong.of(floatBits(text.digits(), scalar)) : text.integerValue();
        if (bits.isEmpty()
                || (Bits.truncate(bits.getAsLong(), scalar.bitSize()) != bits.getAsLong()
                        && dialect.has(Feature.GLSL_130))) {
            log.error(token.position(), token.describe() + " is not a valid '" + scalar + "'");
            return null;
        }
        return new Expression.Literal(
                Numeric.of(scalar, 1), token.position(), Bits.truncate(bits.getAsLong(), scalar.bitSize()));
    }

    /** A float is parsed as a float, since going through a double would round twice. */
    private static long floatBits(String digits, Scalar scalar) {
        return Floats.bits(
                scalar == Scalar.FLOAT ? Float.parseFloat(digits) : Double.parseDouble(digits), scalar.bitSize());
    }

    private static @Nullable Scalar floatType(String suffix) {
        return switch (suffix) {
            case "", "f" -> Scalar.FLOAT;
            case "lf" -> Scalar.DOUBLE;
            case "hf" -> Scalar.HALF;
            default -> null;
        };
    }

    private static @Nullable Scalar integerType(String suffix) {
        return switch (suffix) {
            case "" -> Scalar.INT;
            case "u" -> Scalar.UINT;
            case "l" -> Scalar.INT64;
            case "ul" -> Scalar.UINT64;
            case "s" -> Scalar.INT16;
            case "us" -> Scalar.UINT16;
            default -> null;
        };
    }
}
