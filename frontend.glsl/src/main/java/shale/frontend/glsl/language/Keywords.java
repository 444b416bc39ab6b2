package shale.frontend.glsl.language;

import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Numeric;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.Scalar;
import shale.frontend.glsl.type.Special;

/** The table of keywords and reserved words. */
public final class Keywords {
    private static final Map<String, Keyword> TABLE = new Keywords().build();

    private final Map<String, Keyword> table = new HashMap<>(1024);

    private Keywords() {}

    public static @Nullable Keyword named(String word) {
        return TABLE.get(word);
    }

    public static Set<String> words() {
        return Collections.unmodifiableSet(TABLE.keySet());
    }

    /** The built-in type of a name that is known to be one. */
    public static GlslType type(String word) {
        return Objects.requireNonNull(
                Objects.requireNonNull(TABLE.get(word), word).type());
    }

    private Map<String, Keyword> build() {
        addStatements();
        addQualifiers();
        addReserved();
        addType("void", Special.VOID, List.of(), 0, 0);
        addType("atomic_uint", Special.ATOMIC_COUNTER, List.of(Feature.ATOMIC_COUNTERS), 0, 300);
        for (Scalar scalar : Scalar.values()) {
            addNumeric(scalar, scalar.toString(), scalar.prefix(), Feature.of(scalar));
        }
        addNumeric(Scalar.INT, "int32_t", "i32", Feature.SIZED_TYPES);
        addNumeric(Scalar.UINT, "uint32_t", "u32", Feature.SIZED_TYPES);
        addNumeric(Scalar.FLOAT, "float32_t", "f32", Feature.SIZED_TYPES);
        addNumeric(Scalar.DOUBLE, "float64_t", "f64", Feature.SIZED_TYPES);
        for (OpaqueTypes.Entry entry : OpaqueTypes.all()) {
            addType(
                    entry.type().spelling(),
                    entry.type(),
                    entry.features(),
                    entry.reservedOnDesktop(),
                    entry.reservedOnEs());
        }
        return table;
    }

    private void addStatements() {
        for (Keyword.Kind kind : EnumSet.range(Keyword.Kind.TRUE, Keyword.Kind.DISCARD)) {
            add(kind.name().toLowerCase(Locale.ROOT), kind, Feature.ALWAYS, 0, 0);
        }
        add("struct", Keyword.Kind.STRUCT, Feature.ALWAYS, 0, 0);
        add("switch", Keyword.Kind.SWITCH, Feature.GLSL_130, 110, 100);
        add("default", Keyword.Kind.DEFAULT, Feature.GLSL_130, 110, 100);
        add("case", Keyword.Kind.CASE, Feature.GLSL_130, 0, 0);
        add("layout", Keyword.Kind.LAYOUT, Feature.LAYOUT, 0, 0);
        add("precision", Keyword.Kind.PRECISION, Feature.PRECISION, 120, 0);
        add("subroutine", Keyword.Kind.SUBROUTINE, Feature.SUBROUTINES, 0, 300);
        add("demote", Keyword.Kind.DEMOTE, Feature.DEMOTE, 0, 0);
        add("terminateInvocation", Keyword.Kind.DISCARD, Feature.TERMINATE, 0, 0);
    }

    private void addQualifiers() {
        addQualifiers(Feature.ALWAYS, 0, 0, Qualifier.CONST, Qualifier.IN, Qualifier.OUT, Qualifier.INOUT);
        addQualifiers(Feature.ALWAYS, 0, 0, Qualifier.ATTRIBUTE, Qualifier.VARYING, Qualifier.UNIFORM);
        addQualifiers(Feature.STORAGE_BLOCKS, 0, 0, Qualifier.BUFFER);
        addQualifiers(Feature.COMPUTE, 0, 0, Qualifier.SHARED);
        addQualifiers(Feature.GLSL_120, 0, 0, Qualifier.CENTROID);
        addQualifiers(Feature.SAMPLE_INTERPOLATION, 0, 300, Qualifier.SAMPLE);
        addQualifiers(Feature.GLSL_130, 0, 0, Qualifier.SMOOTH);
        addQualifiers(Feature.GLSL_130, 0, 100, Qualifier.FLAT);
        addQualifiers(Feature.DESKTOP_130, 0, 300, Qualifier.NOPERSPECTIVE);
        addQualifiers(Feature.AFTER_110, 0, 0, Qualifier.INVARIANT);
        addQualifiers(Feature.GPU_SHADER5, 0, 310, Qualifier.PRECISE);
        addQualifiers(Feature.MEMORY_QUALIFIERS, 110, 100, Qualifier.VOLATILE);
        addQualifiers(
                Feature.MEMORY_QUALIFIERS,
                0,
                300,
                Qualifier.COHERENT,
                Qualifier.RESTRICT,
                Qualifier.READONLY,
                Qualifier.WRITEONLY);
        addQualifiers(Feature.PRECISION, 120, 0, Qualifier.LOWP, Qualifier.MEDIUMP, Qualifier.HIGHP);
        addQualifiers(Feature.NONUNIFORM, 0, 0, Qualifier.NONUNIFORM);
    }

    private void addReserved() {
        reserve(110, 100, "asm class union enum typedef template this goto inline noinline public static extern");
        reserve(110, 100, "external interface long short half fixed unsigned input output sizeof cast namespace using");
        reserve(110, 100, "hvec2 hvec3 hvec4 fvec2 fvec3 fvec4 sampler3DRect");
        reserve(130, 100, "superp");
        reserve(130, 300, "common partition active filter");
        reserve(130, 0, "image1DShadow image2DShadow image1DArrayShadow image2DArrayShadow");
        reserve(400, 300, "patch");
        reserve(420, 300, "resource");
        add("packed", Keyword.Kind.NAME, Feature.UNIFORM_BLOCKS, 110, 100);
        add("row_major", Keyword.Kind.NAME, Feature.UNIFORM_BLOCKS, 130, 0);
    }

    private void addNumeric(Scalar scalar, String name, String prefix, Feature feature) {
        boolean reserved = feature == Feature.DOUBLES;
        for (int rows = 1; rows <= 4; rows++) {
            String word = rows == 1 ? name : prefix.concat("vec").concat(Integer.toString(rows));
            addType(word, Numeric.of(scalar, rows), List.of(feature), reserved ? 110 : 0, reserved ? 100 : 0);
        }
        for (int columns = 2; scalar.isFloat() && columns <= 4; columns++) {
            String square = prefix.concat("mat").concat(Integer.toString(columns));
            addType(square, Numeric.of(scalar, columns, columns), List.of(feature), 0, 0);
            for (int rows = 2; rows <= 4; rows++) {
                String word = square.concat("x").concat(Integer.toString(rows));
                addType(word, Numeric.of(scalar, columns, rows), List.of(feature, Feature.GLSL_120), 0, 0);
            }
        }
    }

    private void add(String word, Keyword.Kind kind, Feature feature, int desktop, int es) {
        table.put(word, new Keyword(kind, null, null, List.of(feature), desktop, es));
    }

    private void addType(String word, GlslType type, List<Feature> features, int desktop, int es) {
        table.put(word, new Keyword(Keyword.Kind.TYPE, type, null, features, desktop, es));
    }

    private void addQualifiers(Feature feature, int desktop, int es, Qualifier... qualifiers) {
        for (Qualifier qualifier : qualifiers) {
            table.put(
                    qualifier.toString(),
                    new Keyword(Keyword.Kind.QUALIFIER, null, qualifier, List.of(feature), desktop, es));
        }
    }

    private void reserve(int desktop, int es, String words) {
        for (String word : words.split(" ", -1)) {
            add(word, Keyword.Kind.RESERVED, Feature.ALWAYS, desktop, es);
        }
    }
}
