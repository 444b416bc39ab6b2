package shale.ir.api.service;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;
import shale.ir.api.Shader;
import shale.ir.api.source.CompileException;

/** Turns IR into a target's code. One service serves one target, and its options are prefixed with the target's name. */
@ConsumerType
public interface Backend {
    Target target();

    default List<Option> options() {
        return List.of();
    }

    /**
     * Compiles the stages of one program, which share their descriptor layout. The IR is left as it is.
     *
     * @return the code of each stage, in the same order
     * @throws CompileException if the program is past a limit of the target, or needs something that it lacks
     */
    List<MachineCode> compile(List<Shader> stages, PassContext context);
}
