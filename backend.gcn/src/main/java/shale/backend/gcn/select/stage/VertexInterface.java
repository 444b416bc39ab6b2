package shale.backend.gcn.select.stage;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import shale.backend.common.mir.Operand;
import shale.backend.gcn.abi.Arguments;
import shale.backend.gcn.abi.Usage;
import shale.backend.gcn.mir.GcnInstruction;
import shale.backend.gcn.mir.Registers;
import shale.backend.gcn.select.alu.Integers;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Selection;
import shale.backend.gcn.select.emit.Values;
import shale.backend.gcn.select.memory.Descriptors;
import shale.ir.api.Attribute;
import shale.ir.api.BuiltIn;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Shader;
import shale.ir.api.service.PipelineState;
import shale.isa.gcn.Chip;
import shale.isa.gcn.ExportTarget;
import shale.isa.gcn.Field;
import shale.isa.gcn.abi.Argument.Kind;
import shale.isa.gcn.abi.StageSettings;
import shale.isa.gcn.abi.StageSettings.Source;
import shale.isa.gcn.abi.StageSettings.Varying;

/** The inputs and exports of a vertex shader. Positions leave first, so that primitives can be set up early. */
public final class VertexInterface implements StageInterface {
    private static final int MAX_DISTANCES = 8;

    private final Emitter emit;
    private final Values values;
    private final Shader shader;
    private final Integers integers;
    private final Arguments arguments;
    private final VertexFetch fetch;
    private final boolean readsInstance;
    private final Operand vertex;
    private final Operand instance;
    private final List<Varying> parameters = new ArrayList<>();
    private Outputs written;

    public VertexInterface(
            Selection selection,
            Integers integers,
            Usage usage,
            Arguments arguments,
            Descriptors descriptors,
            PipelineState state) {
        emit = selection.emit();
        values = selection.values();
        shader = selection.shader();
        this.integers = integers;
        this.arguments = arguments;
        fetch = new VertexFetch(selection, usage, descriptors, state.vertexFormats());
        readsInstance = usage.reads(BuiltIn.INSTANCE_INDEX);
        vertex = index(usage.readsInputs() || usage.reads(BuiltIn.VERTEX_INDEX), 0, Kind.BASE_VERTEX);
        instance = index(readsInstance, 1, Kind.BASE_INSTANCE);
        written = new Outputs(values);
    }

    private Operand index(boolean needed, int register, Kind base) {
        return needed
                ? integers.add(arguments.get(base), emit.builder().input(Registers.vgpr(1), register))
                : Literals.ZERO;
    }

    @Override
    public void load(Intrinsic load) {
        if (load.is(IntrinsicOp.LOAD_INPUT)) {
            values.define(load, fetch.component(load, vertex));
            return;
        }
        Operand value = switch (load.get(Attribute.BUILT_IN, BuiltIn.class)) {
            case VERTEX_INDEX -> vertex;
            case INSTANCE_INDEX -> instance;
            case BASE_VERTEX -> arguments.get(Kind.BASE_VERTEX);
            case BASE_INSTANCE -> arguments.get(Kind.BASE_INSTANCE);
            case DRAW_INDEX -> arguments.get(Kind.DRAW_INDEX);
            default -> throw StageInterface.lacks(load);
        };
        values.define(load, value);
    }

    @Override
    public void export(Outputs outputs) {
        written = outputs;
        exportPositions();
        for (Map.Entry<Integer, Outputs.Slot> slot : outputs.slots().entrySet()) {
            exportParameter(Source.USER, slot.getKey(), slot.getValue().components());
        }
        exportParameters(Source.CLIP_DISTANCE, BuiltIn.CLIP_DISTANCE);
        exportParameters(Source.CULL_DISTANCE, BuiltIn.CULL_DISTANCE);
        exportParameters(Source.LAYER, BuiltIn.LAYER);
        exportParameters(Source.VIEWPORT, BuiltIn.VIEWPORT_INDEX);
    }

    private void exportPositions() {
        Operand[] position = written.builtIn(BuiltIn.POSITION).clone();
        for (int i = 0; i < position.length; i++) {
            position[i] = Outputs.isStored(position[i]) ? position[i] : Literals.real(i == 3 ? 1 : 0, Integer.SIZE);
        }
        int target = ExportTarget.POSITION;
        GcnInstruction last = Outputs.export(emit, target++, position);
        if (written.has(BuiltIn.POINT_SIZE) || written.has(BuiltIn.LAYER) || written.has(BuiltIn.VIEWPORT_INDEX)) {
            last = Outputs.export(emit, target++, miscellany());
        }
        List<Operand> distances = stored(BuiltIn.CLIP_DISTANCE);
        distances.addAll(stored(BuiltIn.CULL_DISTANCE));
        if (distances.size() > MAX_DISTANCES) {
            throw shader.body().first().error("there are more than " + MAX_DISTANCES + " clip and cull distances");
        }
        for (int first = 0; first < distances.size(); first += Outputs.COMPONENTS) {
            last = Outputs.export(emit, target++, group(distances, first));
        }
        last.set(Field.DONE, true);
    }

    private Operand[] miscellany() {
        Operand layer = written.builtIn(BuiltIn.LAYER)[0];
        Operand viewport = written.builtIn(BuiltIn.VIEWPORT_INDEX)[0];
        if (emit.chip() == Chip.GFX900 && Outputs.isStored(viewport)) {
            layer = integers.shiftOr(viewport, Short.SIZE, Outputs.isStored(layer) ? layer : Literals.ZERO);
            viewport = GcnInstruction.ABSENT;
        }
        return new Operand[] {written.builtIn(BuiltIn.POINT_SIZE)[0], GcnInstruction.ABSENT, layer, viewport};
    }

    /** A built-in's components up to the last that is stored, with zero in the gaps. */
    private List<Operand> stored(BuiltIn builtIn) {
        List<Operand> stored = new ArrayList<>();
        Operand[] components = written.builtIn(builtIn);
        for (int i = 0; i < components.length; i++) {
            if (Outputs.isStored(components[i])) {
                stored.addAll(Collections.nCopies(i - stored.size(), Literals.ZERO));
                stored.add(components[i]);
            }
        }
        return stored;
    }

    private static Operand[] group(List<Operand> components, int first) {
        return components
                .subList(first, Math.min(first + Outputs.COMPONENTS, components.size()))
                .toArray(new Operand[0]);
    }

    /** A fragment shader can read these built-ins too. */
    private void exportParameters(Source source, BuiltIn builtIn) {
        List<Operand> components = stored(builtIn);
        for (int first = 0; first < components.size(); first += Outputs.COMPONENTS) {
            exportParameter(source, first / Outputs.COMPONENTS, group(components, first));
        }
    }

    private void exportParameter(Source source, int location, Operand[] components) {
        if (parameters.size() == Usage.LOCATIONS) {
            throw shader.body().first().error("there are more than " + Usage.LOCATIONS + " vectors of outputs");
        }
        Outputs.export(emit, ExportTarget.PARAMETER + parameters.size(), components);
        parameters.add(new Varying(source, location));
    }

    @Override
    public StageSettings settings() {
        return new StageSettings.Vertex(
                readsInstance,
                fetch.buffers(),
                parameters,
                written.has(BuiltIn.POINT_SIZE),
                written.has(BuiltIn.LAYER),
                written.has(BuiltIn.VIEWPORT_INDEX),
                stored(BuiltIn.CLIP_DISTANCE).size(),
                stored(BuiltIn.CULL_DISTANCE).size());
    }
}
