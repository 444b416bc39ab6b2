package shale.frontend.glsl.builtin;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.language.Dialect;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.tree.Signature;
import shale.frontend.glsl.type.Declaration;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.Qualifiers;
import shale.ir.api.Stage;
import shale.ir.api.source.Positions;

/**
 * One signature of a built-in function. A {@code const} parameter takes only a constant, and an {@code inout} one is
 * the memory that an atomic function works on.
 */
public record Overload(
        BuiltinFunction function,
        GlslType result,
        List<Declaration> parameters,
        Set<Feature> features,
        Set<Stage> stages)
        implements Signature {
    static final Set<Stage> ALL_STAGES = Set.of(Stage.values());
    static final Set<Stage> FRAGMENT_ONLY = Set.of(Stage.FRAGMENT);

    static Declaration parameter(String name, GlslType type, Qualifier... qualifiers) {
        Qualifiers all = Qualifiers.of(qualifiers);
        if (!all.hasAny(Qualifier.STORAGE)) {
            all.add(Qualifier.IN);
        }
        return new Declaration(name, type, all, Positions.NONE);
    }

    @Override
    public String name() {
        return function.toString();
    }

    /** The first feature that it needs and a dialect lacks, or null. */
    public @Nullable Feature missingIn(Dialect dialect) {
        for (Feature feature : features) {
            if (!dialect.has(feature)) {
                return feature;
            }
        }
        return null;
    }

    public boolean isAvailableIn(Dialect dialect) {
        return stages.contains(dialect.stage()) && missingIn(dialect) == null;
    }

    /** The index of the parameter with a name, or -1. */
    public int indexOf(String parameter) {
        for (int i = 0; i < parameters.size(); i++) {
            if (parameters.get(i).name().equals(parameter)) {
                return i;
            }
        }
        return -1;
    }
}
