package shale.ir.api.compiler;

import java.util.Set;
import shale.ir.api.Shader;
import shale.ir.api.service.MachineCode;

/**
 * One stage of a compiled program.
 *
 * @param shader the IR that the backend was given, which describes the stage's interface
 */
public record CompiledStage(Shader shader, MachineCode code) {
    /** The listing, with no annotations. */
    public String listing() {
        return code.listing(Set.of());
    }
}
