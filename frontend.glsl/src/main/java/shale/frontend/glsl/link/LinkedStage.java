package shale.frontend.glsl.link;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.language.Dialect;
import shale.frontend.glsl.language.Log;
import shale.frontend.glsl.tree.GlslFunction;
import shale.frontend.glsl.tree.GlslVariable;
import shale.frontend.glsl.tree.Unit;
import shale.frontend.glsl.type.Qualifiers;
import shale.ir.api.Stage;

/**
 * The compilation units of one stage, joined.
 *
 * @param globals one variable for each global, in the order of declaration
 * @param inputLayout the workgroup size and the early fragment tests, from whichever units state them
 */
public record LinkedStage(
        Log log, List<Unit> units, List<GlslVariable> globals, GlslFunction main, Qualifiers inputLayout) {
    /** The dialect of the first unit. */
    public Dialect dialect() {
        return units.get(0).dialect();
    }

    public Stage stage() {
        return dialect().stage();
    }

    public @Nullable GlslVariable global(String name) {
        for (GlslVariable variable : globals) {
            if (variable.name().equals(name)) {
                return variable;
            }
        }
        return null;
    }
}
