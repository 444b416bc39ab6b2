package shale.isa.gcn.stage;

import java.util.List;
import shale.ir.api.Attribute;
import shale.ir.api.BuiltIn;
import shale.ir.api.Intrinsic;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.ir.api.opcode.Op;
import shale.ir.api.service.PipelineState;
import shale.ir.api.type.BaseType;
import shale.isa.gcn.abi.StageSettings;
import shale.isa.gcn.abi.StageSettings.PixelInput;
import shale.isa.gcn.abi.StageSettings.Source;
import shale.isa.gcn.abi.StageSettings.Varying;
import shale.isa.gcn.layout.Usage;

/** The inputs and exports of a fragment shader. */
final class FragmentInterface<V> extends StageInterface<V> {
    private static final int SAMPLE_INDEX_OFFSET = 8;
    private static final int SAMPLE_INDEX_BITS = 4;

    private final PixelInputs<V> inputs;
    private final Interpolation<V> interpolation;
    private final FragmentExports<V> exports;
    private final V helpers;

    FragmentInterface(WaveBuilder<V> wave, Usage usage, PipelineState state) {
        super(wave);
        helpers = usage.reads(BuiltIn.HELPER_INVOCATION) ? wave.helpers() : wave.constant(0);
        inputs = new PixelInputs<>(wave, usage);
        interpolation = new Interpolation<>(wave, usage, inputs);
        exports = new FragmentExports<>(wave, state.colourFormats());
    }

    @Override
    V input(Intrinsic load) {
        PixelInput kind = Usage.barycentrics(load);
        List<V> barycentrics = kind == null ? List.of() : barycentrics(load, kind);
        Varying varying = new Varying(Source.USER, load.get(Attribute.LOCATION));
        return interpolation.interpolate(load, varying, load.get(Attribute.COMPONENT), barycentrics);
    }

    private List<V> barycentrics(Intrinsic load, PixelInput kind) {
        if (load.has(Role.OFFSET)) {
            return interpolation.shifted(kind, wave.components(load.operand(Role.OFFSET)));
        }
        if (load.has(Role.SAMPLE)) {
            List<V> position = wave.samplePosition(wave.of(load, Role.SAMPLE));
            return interpolation.shifted(kind, List.of(lessHalf(position.get(0)), lessHalf(position.get(1))));
        }
        return inputs.get(kind);
    }

    @Override
    V builtIn(Intrinsic load, BuiltIn builtIn, int component) {
        return switch (builtIn) {
            case FRONT_FACING -> wave.apply(Op.INE, inputs.first(PixelInput.FRONT_FACE), wave.constant(0));
            case HELPER_INVOCATION -> helpers;
            case FRAG_COORD -> coordinate(component);
            case SAMPLE_ID -> sample();
            case SAMPLE_POSITION -> wave.samplePosition(sample()).get(component);
            case SAMPLE_MASK -> coverage();
            default -> attribute(load, builtIn, component);
        };
    }

    private V attribute(Intrinsic load, BuiltIn builtIn, int component) {
        Source source = Usage.source(builtIn);
        if (source == null) {
            throw lacks(load, builtIn.name());
        }
        List<V> barycentrics = builtIn.base() == BaseType.FLOAT ? inputs.get(PixelInput.PERSPECTIVE_CENTRE) : List.of();
        Varying varying = new Varying(source, component / Export.CHANNELS);
        return interpolation.interpolate(load, varying, component % Export.CHANNELS, barycentrics);
    }

    private V lessHalf(V real) {
        return wave.apply(Op.FADD, wave.real(-0.5), real);
    }

    private V coordinate(int axis) {
        V position = inputs.first(PixelInputs.position(axis));
        if (axis < 2 && wave.shader().flags().contains(Shader.Flag.PIXEL_CENTER_INTEGER)) {
            return lessHalf(position);
        }
        return axis == 3 ? wave.apply(Op.FRCP, position) : position;
    }

    private V sample() {
        return wave.field(inputs.first(PixelInput.ANCILLARY), SAMPLE_INDEX_OFFSET, SAMPLE_INDEX_BITS);
    }

    /** The hardware gives the whole pixel's coverage, also to a shader that runs for one sample. */
    private V coverage() {
        V covered = inputs.first(PixelInput.SAMPLE_COVERAGE);
        return inputs.has(PixelInput.ANCILLARY)
                ? wave.apply(Op.IAND, covered, wave.apply(Op.ISHL, wave.constant(1), sample()))
                : covered;
    }

    @Override
    public void export() {
        exports.export(outputs);
    }

    @Override
    public StageSettings settings() {
        return new StageSettings.Fragment(inputs.enabled(), interpolation.attributes(), exports.colours());
    }
}
