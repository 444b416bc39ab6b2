package shale.ir.api.service;

import org.osgi.annotation.versioning.ConsumerType;
import shale.ir.api.Shader;

/** A transformation of one shader. The coordinator simplifies whatever it changed afterwards. */
@ConsumerType
public interface Pass extends Step {
    void run(Shader shader, PassContext context);
}
