package shale.backend.gcn.select.emit;

import org.jspecify.annotations.Nullable;
import shale.ir.api.Constant;
import shale.ir.api.Shader;
import shale.ir.api.Value;
import shale.ir.core.analysis.Divergence;

/** Answers from {@link Divergence}, which most small shaders never need and so is found at the first real question. */
public final class Uniformity {
    private final Shader shader;
    private @Nullable Divergence divergence;

    Uniformity(Shader shader) {
        this.shader = shader;
    }

    public boolean isUniform(Value value) {
        if (value instanceof Constant) {
            return true;
        }
        if (divergence == null) {
            divergence = Divergence.of(shader);
        }
        return divergence.isUniform(value);
    }
}
