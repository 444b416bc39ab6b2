package shale.frontend.glsl.builtin;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.tree.GlslVariable;
import shale.frontend.glsl.tree.Traits;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.Qualifiers;
import shale.ir.api.BuiltIn;
import shale.ir.api.Stage;

/**
 * A built-in variable or constant in some stages.
 *
 * @param storage {@code in}, {@code out}, {@code uniform} or {@code const}
 * @param builtIn its meaning in the IR; null if it is computed from others, or is an ordinary input, output or uniform
 * @param value the components of a constant
 */
public record Predeclared(
        String name,
        GlslType type,
        Qualifier storage,
        Set<Stage> stages,
        Feature feature,
        @Nullable BuiltIn builtIn,
        List<Integer> value) {
    /** The most elements that each of the unsized built-in arrays can have. */
    public static final int MAX_ARRAY_LENGTH = 8;

    /** Makes one compilation unit's variable. */
    public GlslVariable instantiate(long position) {
        GlslVariable.Storage place = switch (storage) {
            case IN -> GlslVariable.Storage.INPUT;
            case OUT -> GlslVariable.Storage.OUTPUT;
            case UNIFORM -> GlslVariable.Storage.UNIFORM;
            default -> GlslVariable.Storage.PRIVATE;
        };
        GlslVariable variable = new GlslVariable(name, type, Qualifiers.of(storage), position, place);
        variable.setBuiltIn(builtIn);
        if (storage == Qualifier.CONST) {
            variable.setConstancy(Traits.Constancy.CONSTANT);
            variable.setValue(value.stream().mapToLong(Integer::toUnsignedLong).toArray());
        }
        return variable;
    }
}
