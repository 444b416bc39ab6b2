package shale.frontend.glsl.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.language.Dialect;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.language.Spelling;
import shale.frontend.glsl.preprocess.Token;
import shale.frontend.glsl.tree.Expression;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.Qualifiers;

/** Collects qualifiers as they are written, and checks their spelling, order and repetition. */
public final class QualifierRules {
    /** The order that older versions insist on. A declaration takes at most one of each group. */
    private static final long[] GROUPS = {
        Qualifier.PRECISE.bit(),
        Qualifier.INVARIANT.bit(),
        Qualifier.INTERPOLATION,
        Qualifier.AUXILIARY,
        Qualifier.CONST.bit(),
        Qualifier.STORAGE,
        Qualifier.PRECISION
    };

    private static final Map<String, Qualifier> LAYOUTS = layouts();
    private static final Set<String> FORMATS =
            Set.of(("rgba32f rgba16f rg32f rg16f r11f_g11f_b10f r32f r16f rgba16 rgb10_a2 rgba8 rg16 rg8 r16 r8 "
                            + "rgba16_snorm rgba8_snorm rg16_snorm rg8_snorm r16_snorm r8_snorm rgba32i rgba16i rgba8i rg32i rg16i rg8i r32i r16i r8i "
                            + "rgba32ui rgba16ui rgb10_a2ui rgba8ui rg32ui rg16ui rg8ui r32ui r16ui r8ui")
                    .split(" "));

    private final Checker checker;

    QualifierRules(Checker checker) {
        this.checker = checker;
    }

    private static Map<String, Qualifier> layouts() {
        Map<String, Qualifier> layouts = new HashMap<>();
        for (Qualifier qualifier : Qualifier.values()) {
            if (qualifier.isIn(Qualifier.LAYOUT) && qualifier != Qualifier.FORMAT) {
                layouts.put(qualifier.toString(), qualifier);
            }
        }
        return layouts;
    }

    public void add(Qualifiers qualifiers, Qualifier added, long position) {
        long directions = Qualifier.mask(Qualifier.IN, Qualifier.OUT);
        if (added.isIn(directions)
                && qualifiers.hasAny(directions & ~added.bit())
                && !checker.dialect().isStrict()) {
            qualifiers.removeAll(directions);
            qualifiers.add(Qualifier.INOUT);
            return;
        }
        long later = 0;
        for (int i = GROUPS.length - 1; i >= 0; i--) {
            if (added.isIn(GROUPS[i]) && qualifiers.hasAny(GROUPS[i])) {
                checker.log()
                        .error(
                                position,
                                "'" + added + "' cannot be combined with '"
                                        + Qualifier.first(qualifiers.among(GROUPS[i])) + "'");
                return;
            }
            if (added.isIn(GROUPS[i]) && later != 0 && !checker.dialect().has(Feature.ANY_QUALIFIER_ORDER)) {
                requireAnyOrder(position, "'" + added + "' after '" + Qualifier.first(later) + "'");
            }
            later |= qualifiers.among(GROUPS[i]);
        }
        qualifiers.add(added);
    }

    private void requireAnyOrder(long position, String what) {
        checker.dialect().require(Feature.ANY_QUALIFIER_ORDER, position, what);
    }

    public void beginLayout(Qualifiers qualifiers, long position) {
        if (qualifiers.hasAny(Qualifier.LAYOUT | Qualifier.STORAGE | Qualifier.AUXILIARY | Qualifier.PRECISION)) {
            requireAnyOrder(position, "'layout' in this place");
        }
    }

    public void addLayout(Qualifiers qualifiers, Token name, @Nullable Expression value) {
        Dialect dialect = checker.dialect();
        String word = dialect.isEs() ? name.text() : name.text().toLowerCase(Locale.ROOT);
        Qualifier qualifier = LAYOUTS.get(word);
        if (qualifier == null && FORMATS.contains(word)) {
            qualifier = Qualifier.FORMAT;
        }
        if (qualifier == null) {
            List<String> known = new ArrayList<>(LAYOUTS.keySet());
            known.addAll(FORMATS);
            checker.log()
                    .error(
                            name.position(),
                            name.describe() + " is not a layout qualifier of this stage"
                                    + Spelling.suggestion(word, known));
            return;
        }
        if (!dialect.has(feature(qualifier))) {
            checker.log().error(name.position(), dialect.explain(feature(qualifier), "layout(" + word + ")"));
        } else if (qualifier.takesValue() != (value != null)) {
            checker.log()
                    .error(name.position(), name.describe() + (value == null ? " needs a value" : " takes no value"));
        } else if (value != null) {
            setValue(qualifiers, qualifier, value);
        } else if (qualifier == Qualifier.FORMAT) {
            checkRepetition(qualifiers, qualifier, name.position());
            qualifiers.setFormat(word);
        } else {
            qualifiers.removeAll(qualifier.isIn(Qualifier.PACKING) ? Qualifier.PACKING : 0);
            qualifiers.removeAll(qualifier.isIn(Qualifier.MATRIX_ORDER) ? Qualifier.MATRIX_ORDER : 0);
            qualifiers.add(qualifier);
        }
    }

    private void checkRepetition(Qualifiers qualifiers, Qualifier qualifier, long position) {
        if (qualifiers.has(qualifier) && !checker.dialect().has(Feature.ENHANCED_LAYOUTS)) {
            requireAnyOrder(position, "repeating '" + qualifier + "'");
        }
    }

    private void setValue(Qualifiers qualifiers, Qualifier qualifier, Expression expression) {
        long position = expression.position();
        Dialect dialect = checker.dialect();
        OptionalLong value = checker.constants().requireInteger(expression, "a layout value");
        if (value.isEmpty()) {
            return;
        }
        if (value.getAsLong() < 0 || value.getAsLong() > Integer.MAX_VALUE) {
            checker.log().error(position, "'" + qualifier + "' cannot be " + value.getAsLong());
            return;
        }
        if (!(expression instanceof Expression.Literal) && !dialect.has(Feature.VULKAN)) {
            dialect.require(Feature.ENHANCED_LAYOUTS, position, "an expression as a layout value");
        }
        checkRepetition(qualifiers, qualifier, position);
        boolean alignment = qualifier == Qualifier.ALIGN || qualifier == Qualifier.BUFFER_REFERENCE_ALIGN;
        if (alignment && Long.bitCount(value.getAsLong()) != 1) {
            checker.log().error(position, "'" + qualifier + "' must be a power of two");
            return;
        }
        qualifiers.set(qualifier, (int) value.getAsLong());
    }

    /** Sets a value. Separate declarations must agree on it. */
    void setAgreeing(Qualifiers qualifiers, Qualifier qualifier, int value, long position) {
        if (qualifiers.value(qualifier, value) != value) {
            checker.log()
                    .error(
                            position,
                            "'" + qualifier + "' was " + qualifiers.value(qualifier, value) + " before, and cannot be "
                                    + value);
        }
        qualifiers.set(qualifier, value);
    }

    /** Where a location is allowed depends on what it is put on, so it has no feature of its own. */
    private static Feature feature(Qualifier qualifier) {
        return switch (qualifier) {
            case STD140, ROW_MAJOR, COLUMN_MAJOR -> Feature.UNIFORM_BLOCKS;
            case PACKED, SHARED_LAYOUT -> Feature.OPENGL;
            case STD430 -> Feature.STORAGE_BLOCKS;
            case SCALAR -> Feature.SCALAR_LAYOUT;
            case BUFFER_REFERENCE, BUFFER_REFERENCE_ALIGN -> Feature.BUFFER_REFERENCES;
            case PUSH_CONSTANT,
                    SET,
                    CONSTANT_ID,
                    INPUT_ATTACHMENT_INDEX,
                    LOCAL_SIZE_X_ID,
                    LOCAL_SIZE_Y_ID,
                    LOCAL_SIZE_Z_ID -> Feature.VULKAN;
            case EARLY_FRAGMENT_TESTS, FORMAT -> Feature.IMAGES;
            case ORIGIN_UPPER_LEFT, PIXEL_CENTER_INTEGER -> Feature.FRAGMENT_ORIGIN;
            case DEPTH_ANY, DEPTH_GREATER, DEPTH_LESS, DEPTH_UNCHANGED -> Feature.CONSERVATIVE_DEPTH;
            case COMPONENT, ALIGN, XFB_BUFFER, XFB_OFFSET, XFB_STRIDE -> Feature.ENHANCED_LAYOUTS;
            case INDEX -> Feature.ATTRIBUTE_LOCATIONS;
            case BINDING -> Feature.BINDINGS;
            case LOCAL_SIZE_X, LOCAL_SIZE_Y, LOCAL_SIZE_Z -> Feature.COMPUTE;
            default -> Feature.ALWAYS;
        };
    }

    /** Reports and removes the qualifiers that something cannot have. */
    void allowOnly(Qualifiers qualifiers, long allowed, String what, long position) {
        long extra = qualifiers.among(~allowed);
        if (extra != 0) {
            checker.log().error(position, "'" + Qualifier.first(extra) + "' is not allowed on " + what);
            qualifiers.removeAll(extra);
        }
    }
}
