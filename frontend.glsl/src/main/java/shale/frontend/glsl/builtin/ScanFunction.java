package shale.frontend.glsl.builtin;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.type.Scalar;

/** A reduction or scan over a subgroup, such as {@code subgroupInclusiveAdd}. */
public record ScanFunction(Span span, Combiner combiner) implements TabledFunction {
    /** The lanes whose values a lane's result combines. */
    public enum Span {
        ALL,
        INCLUSIVE,
        EXCLUSIVE,
        CLUSTERED
    }

    /** How two values combine. */
    public enum Combiner {
        ADD,
        MUL,
        MIN,
        MAX,
        AND,
        OR,
        XOR
    }

    static List<ScanFunction> all() {
        List<ScanFunction> all = new ArrayList<>();
        for (Span span : Span.values()) {
            for (Combiner combiner : Combiner.values()) {
                all.add(new ScanFunction(span, combiner));
            }
        }
        return all;
    }

    @Override
    public List<Form> forms() {
        List<Scalar> scalars = combiner.compareTo(Combiner.AND) < 0 ? Form.NUMBERS : Form.BITS;
        return List.of(
                span == Span.CLUSTERED
                        ? Form.of("T(T,const uint)", scalars, Feature.SUBGROUP_CLUSTERED)
                        : Form.of("T(T)", scalars, Feature.SUBGROUP_ARITHMETIC));
    }

    @Override
    public String toString() {
        return "subgroup".concat(span == Span.ALL ? "" : capitalized(span)).concat(capitalized(combiner));
    }

    private static String capitalized(Enum<?> word) {
        return word.name().substring(0, 1).concat(word.name().substring(1).toLowerCase(Locale.ROOT));
    }
}
