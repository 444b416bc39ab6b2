package shale.backend.gcn.select.stage;

import java.util.Locale;
import shale.ir.api.Attribute;
import shale.ir.api.BuiltIn;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.source.CompileException;
import shale.isa.gcn.abi.StageSettings;

/** One stage's connection to the rest of the pipeline. It is made before any of the body is selected. */
public interface StageInterface {
    /** Selects a load of an input, or of a built-in that only this stage has. */
    void load(Intrinsic load);

    /** Emits the exports at the end of the shader. */
    void export(Outputs outputs);

    StageSettings settings();

    /** The error for an input that a stage does not have. */
    static CompileException lacks(Intrinsic load) {
        String input = load.is(IntrinsicOp.LOAD_BUILT_IN)
                ? "the built-in input "
                        + load.get(Attribute.BUILT_IN, BuiltIn.class).name().toLowerCase(Locale.ROOT)
                : "such an input";
        return load.error(
                "a " + load.shader().stage().name().toLowerCase(Locale.ROOT) + " shader cannot read " + input);
    }
}
