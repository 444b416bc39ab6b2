package shale.backend.common.report;

import shale.ir.api.Shader;
import shale.ir.api.source.CompileException;
import shale.ir.api.source.Positions;

/** Holds a whole shader to the limits of a target, which is named in errors. */
public record Limits(Shader shader, String target) {
    /**
     * Checks one quantity.
     *
     * @param what the unit and what it measures, such as "bytes of shared memory"
     * @throws CompileException if too much is needed
     */
    public void require(int needed, int limit, String what) {
        if (needed > limit) {
            throw new CompileException(
                    shader.sources().locate(Positions.NONE),
                    "the shader needs " + needed + " " + what + ", but " + target + " allows it " + limit);
        }
    }
}
