package shale.isa.gcn.stage;

import java.util.Locale;
import shale.ir.api.Attribute;
import shale.ir.api.BuiltIn;
import shale.ir.api.Intrinsic;
import shale.ir.api.Role;
import shale.ir.api.Undefined;
import shale.ir.api.service.PipelineState;
import shale.ir.api.source.CompileException;
import shale.ir.api.type.BaseType;
import shale.isa.gcn.Chip;
import shale.isa.gcn.abi.Argument;
import shale.isa.gcn.abi.StageSettings;
import shale.isa.gcn.layout.Usage;

/** One stage's connection to the rest of the pipeline. It is made before any of the body is compiled. */
public abstract sealed class StageInterface<V> permits VertexInterface, FragmentInterface, ComputeInterface {
    final WaveBuilder<V> wave;
    final Outputs<V> outputs = new Outputs<>();

    StageInterface(WaveBuilder<V> wave) {
        this.wave = wave;
    }

    /** Reads the stage's VGPRs. A fragment shader that takes derivatives must be in whole-quad mode by now. */
    public static <V> StageInterface<V> of(WaveBuilder<V> wave, Usage usage, PipelineState state) {
        return switch (wave.shader().stage()) {
            case VERTEX -> new VertexInterface<>(wave, usage, state);
            case FRAGMENT -> new FragmentInterface<>(wave, usage, state);
            case COMPUTE -> new ComputeInterface<>(wave, usage);
        };
    }

    /** Returns whether an intrinsic is an input or an output, and so has been translated. The lane's number is none. */
    public final boolean translate(Intrinsic intrinsic) {
        switch (intrinsic.op()) {
            case LOAD_INPUT, INTERPOLATE_INPUT -> wave.defineScalar(intrinsic, input(intrinsic));
            case STORE_OUTPUT, STORE_BUILT_IN -> store(intrinsic);
            case IS_HELPER -> wave.defineCondition(intrinsic, wave.helpers());
            case LOAD_BUILT_IN -> {
                BuiltIn builtIn = intrinsic.get(Attribute.BUILT_IN, BuiltIn.class);
                if (builtIn == BuiltIn.SUBGROUP_INVOCATION) {
                    return false;
                }
                load(intrinsic, builtIn);
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private void load(Intrinsic load, BuiltIn builtIn) {
        V value = switch (builtIn) {
            case SUBGROUP_SIZE -> wave.constant(Chip.WAVE_SIZE);
            case VIEW_INDEX -> wave.argument(Argument.Kind.VIEW_INDEX, 0);
            default -> builtIn(load, builtIn, load.get(Attribute.COMPONENT));
        };
        if (builtIn.base() == BaseType.BOOL) {
            wave.defineCondition(load, value);
        } else {
            wave.defineScalar(load, value);
        }
    }

    private void store(Intrinsic store) {
        if (store.block().owner() != null) {
            throw store.error("an output must be stored outside all branches and loops");
        }
        if (!(store.operand(Role.DATA) instanceof Undefined)) {
            outputs.add(store, wave.of(store, Role.DATA));
        }
    }

    /** Emits the exports at the end of the shader. */
    public abstract void export();

    public abstract StageSettings settings();

    abstract V input(Intrinsic load);

    abstract V builtIn(Intrinsic load, BuiltIn builtIn, int component);

    /** The error for an input that the stage does not have. */
    final CompileException lacks(Intrinsic load, String input) {
        return load.error(("a " + wave.shader().stage() + " shader cannot read " + input).toLowerCase(Locale.ROOT));
    }

    /** The error for a limit that no one instruction is to blame for. */
    final CompileException tooLarge(String message) {
        return wave.shader().body().first().error(message);
    }
}
