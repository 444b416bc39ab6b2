package shale.frontend.glsl.builtin;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.language.Keywords;
import shale.frontend.glsl.type.Declaration;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Numeric;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.Scalar;
import shale.ir.api.Stage;
import shale.ir.api.type.BaseType;

/**
 * A family of overloads: a pattern such as {@code "T(T,S)"}, repeated for some component types and shapes.
 *
 * <p>In a pattern, {@code T} is the type being repeated and {@code S} its component. {@code B}, {@code I} and {@code U}
 * are its shape with bool, int and uint components; {@code Ti} and {@code Tu} with integers of its size. For a matrix,
 * {@code N} is the transpose, {@code C} a column and {@code R} a row. Other names are GLSL's, and a qualifier may precede
 * any of them.
 */
public record Form(String pattern, List<Scalar> scalars, Shapes shapes, List<Feature> features, Set<Stage> stages) {
    static final List<Scalar> SINGLES = List.of(Scalar.FLOAT, Scalar.HALF);
    static final List<Scalar> FLOATS = List.of(Scalar.FLOAT, Scalar.DOUBLE, Scalar.HALF);
    static final List<Scalar> SIGNED = List.of(Scalar.INT, Scalar.INT64, Scalar.INT16, Scalar.INT8);
    static final List<Scalar> INTEGERS = List.copyOf(EnumSet.range(Scalar.INT8, Scalar.UINT64));
    static final List<Scalar> WORDS = List.of(Scalar.INT, Scalar.UINT);
    static final List<Scalar> LONGS = List.of(Scalar.INT64, Scalar.UINT64);
    static final List<Scalar> SIZED =
            List.of(Scalar.INT8, Scalar.UINT8, Scalar.INT16, Scalar.UINT16, Scalar.INT64, Scalar.UINT64);
    static final List<Scalar> NUMBERS = List.copyOf(EnumSet.range(Scalar.INT8, Scalar.DOUBLE));
    static final List<Scalar> BITS = List.copyOf(EnumSet.range(Scalar.BOOL, Scalar.UINT64));
    static final List<Scalar> ANY = List.of(Scalar.values());

    /** The shapes that {@code T} takes. */
    public enum Shapes {
        SCALARS,
        SCALARS_AND_VECTORS,
        VECTORS,
        TRIPLES,
        MATRICES,
        SQUARES;

        boolean include(int columns, int rows) {
            return switch (this) {
                case SCALARS -> columns == 1 && rows == 1;
                case SCALARS_AND_VECTORS -> columns == 1;
                case VECTORS -> columns == 1 && rows > 1;
                case TRIPLES -> columns == 1 && rows == 3;
                case MATRICES -> columns > 1 && rows > 1;
                case SQUARES -> columns > 1 && rows == columns;
            };
        }
    }

    static Form of(String pattern, List<Scalar> scalars, Feature... features) {
        return new Form(pattern, scalars, Shapes.SCALARS_AND_VECTORS, List.of(features), Overload.ALL_STAGES);
    }

    static Form of(String pattern, Scalar scalar, Feature... features) {
        return of(pattern, List.of(scalar), features);
    }

    /** A single overload. */
    static Form of(String pattern, Feature... features) {
        return of(pattern, Scalar.FLOAT, features).on(Shapes.SCALARS);
    }

    Form on(Shapes other) {
        return new Form(pattern, scalars, other, features, stages);
    }

    Form vectors() {
        return on(Shapes.VECTORS);
    }

    Form only(Stage stage) {
        return new Form(pattern, scalars, shapes, features, Set.of(stage));
    }

    void expand(BuiltinFunction function, List<Overload> into) {
        int open = pattern.indexOf('(');
        String list = pattern.substring(open + 1, pattern.length() - 1);
        String[] parameters = list.isEmpty() ? new String[0] : list.split(",", -1);
        for (Scalar scalar : scalars) {
            for (int shape = 0; shape < 16; shape++) {
                if (shapes.include(shape / 4 + 1, shape % 4 + 1)) {
                    into.add(overload(
                            function,
                            pattern.substring(0, open),
                            parameters,
                            Numeric.of(scalar, shape / 4 + 1, shape % 4 + 1)));
                }
            }
        }
    }

    private Overload overload(BuiltinFunction function, String result, String[] parameters, Numeric repeated) {
        Set<Feature> needed = new LinkedHashSet<>(features);
        List<Declaration> declared = new ArrayList<>(parameters.length);
        for (String parameter : parameters) {
            int space = parameter.indexOf(' ');
            GlslType type = type(parameter.substring(space + 1), repeated, needed);
            Qualifier qualifier = space < 0
                    ? Qualifier.IN
                    : Qualifier.valueOf(parameter.substring(0, space).toUpperCase(Locale.ROOT));
            declared.add(Overload.parameter("", type, qualifier));
        }
        return new Overload(function, type(result, repeated, needed), declared, needed, stages);
    }

    private static GlslType type(String name, Numeric repeated, Set<Feature> needed) {
        GlslType type = switch (name) {
            case "T" -> repeated;
            case "S" -> Numeric.of(repeated.scalar(), 1);
            case "B" -> repeated.with(Scalar.BOOL);
            case "I" -> repeated.with(Scalar.INT);
            case "U" -> repeated.with(Scalar.UINT);
            case "Ti" -> repeated.with(Scalar.of(BaseType.INT, repeated.bitSize()));
            case "Tu" -> repeated.with(Scalar.of(BaseType.UINT, repeated.bitSize()));
            case "N" -> Numeric.of(repeated.scalar(), /* columns= */ repeated.rows(), /* rows= */ repeated.columns());
            case "C" -> repeated.element();
            case "R" -> Numeric.of(repeated.scalar(), repeated.columns());
            default -> Keywords.type(name);
        };
        if (type instanceof Numeric numeric && Feature.of(numeric.scalar()) != Feature.ALWAYS) {
            needed.add(Feature.of(numeric.scalar()));
        }
        return type;
    }
}
