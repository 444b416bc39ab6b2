package shale.frontend.glsl.builtin;

import java.util.List;

/** A built-in function with all its overloads. Its {@code toString} is its name. */
public sealed interface BuiltinFunction permits TabledFunction, TextureFunction, ImageFunction {
    List<Overload> overloads();

    /** Whether a call on constants is a constant. */
    default boolean folds() {
        return false;
    }
}
