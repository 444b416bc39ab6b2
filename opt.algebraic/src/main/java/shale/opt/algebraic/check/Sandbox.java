package shale.opt.algebraic.check;

import java.util.Collection;
import java.util.Map;
import java.util.Set;
import shale.ir.api.Shader;
import shale.ir.api.Stage;
import shale.ir.api.opcode.OpcodeTable;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.Phase;
import shale.ir.api.service.PipelineState;
import shale.ir.api.service.Target;
import shale.ir.api.source.Diagnostic;
import shale.ir.api.source.SourceFiles;

/** A compile that exists only for rules to be tried in. Nobody hears what is reported to it. */
record Sandbox(Target target, Phase phase, OpcodeTable opcodes) implements PassContext {
    static Shader emptyShader() {
        return new Shader(Stage.COMPUTE, new SourceFiles());
    }

    /** A target that takes every operation. */
    static Target target(Collection<String> features) {
        return new Target(
                "any", 64, Set.of(), (opcode, operandSize, resultSize) -> true, Set.copyOf(features), Map.of());
    }

    @Override
    public PipelineState state() {
        return PipelineState.DEFAULT;
    }

    @Override
    public boolean optimizing() {
        return true;
    }

    @Override
    public boolean validating() {
        return false;
    }

    @Override
    public String option(String name) {
        return "";
    }

    @Override
    public void simplify(Shader shader) {}

    @Override
    public boolean counting() {
        return false;
    }

    @Override
    public void count(Shader shader, String event) {}

    @Override
    public void report(Diagnostic diagnostic) {}

    @Override
    public void checkCancelled() {}
}
