package shale.ir.api.service;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;
import shale.ir.api.Shader;

/** A transformation of all the stages of a program together. Register it under this interface. */
@ConsumerType
public interface ProgramPass extends Step {
    /** Transforms the stages, which are in pipeline order, each kind at most once. */
    void run(List<Shader> stages, PassContext context);
}
