package shale.backend.spirv;

import shale.ir.api.Shader;
import shale.ir.api.source.CompileException;

/** Names something that SPIR-V for Vulkan cannot say. Whoever knows the place in the source makes an error of it. */
final class Unsupported extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Unsupported(String what) {
        super(what, null, false, false);
    }

    CompileException at(Shader shader, long position) {
        return new CompileException(shader.sources().locate(position), getMessage() + " is not supported on spirv");
    }
}
