package shale.isa.gcn.stage;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import shale.ir.api.BuiltIn;
import shale.ir.api.Intrinsic;
import shale.ir.api.opcode.Op;
import shale.ir.api.service.PipelineState;
import shale.isa.gcn.Chip;
import shale.isa.gcn.ExportTarget;
import shale.isa.gcn.abi.Argument.Kind;
import shale.isa.gcn.abi.StageSettings;
import shale.isa.gcn.abi.StageSettings.Source;
import shale.isa.gcn.abi.StageSettings.Varying;
import shale.isa.gcn.layout.Usage;

/** The inputs and exports of a vertex shader. Positions leave first, so that primitives can be set up early. */
final class VertexInterface<V> extends StageInterface<V> {
    private static final int MAX_DISTANCES = 8;
    private static final int LAYER_CHANNEL = 2;

    private final VertexFetch<V> fetch;
    private final boolean readsInstance;
    private final V vertex;
    private final V instance;
    private final List<Varying> parameters = new ArrayList<>();

    VertexInterface(WaveBuilder<V> wave, Usage usage, PipelineState state) {
        super(wave);
        fetch = new VertexFetch<>(wave, usage, state.vertexFormats());
        readsInstance = usage.reads(BuiltIn.INSTANCE_INDEX);
        vertex = index(usage.readsInputs() || usage.reads(BuiltIn.VERTEX_INDEX), 0, Kind.BASE_VERTEX);
        instance = index(readsInstance, 1, Kind.BASE_INSTANCE);
    }

    private V index(boolean needed, int register, Kind base) {
        return needed
                ? wave.apply(Op.IADD, wave.argument(base, 0), wave.input(register, Integer.SIZE))
                : wave.constant(0);
    }

    @Override
    V input(Intrinsic load) {
        return fetch.component(load, vertex);
    }

    @Override
    V builtIn(Intrinsic load, BuiltIn builtIn, int component) {
        return switch (builtIn) {
            case VERTEX_INDEX -> vertex;
            case INSTANCE_INDEX -> instance;
            case BASE_VERTEX -> wave.argument(Kind.BASE_VERTEX, 0);
            case BASE_INSTANCE -> wave.argument(Kind.BASE_INSTANCE, 0);
            case DRAW_INDEX -> wave.argument(Kind.DRAW_INDEX, 0);
            default -> throw lacks(load, builtIn.name());
        };
    }

    @Override
    public void export() {
        exportPositions();
        for (Map.Entry<Integer, Outputs.Slot<V>> slot : outputs.slots().entrySet()) {
            exportParameter(Source.USER, slot.getKey(), slot.getValue().components());
        }
        exportParameters(Source.CLIP_DISTANCE, BuiltIn.CLIP_DISTANCE);
        exportParameters(Source.CULL_DISTANCE, BuiltIn.CULL_DISTANCE);
        exportParameters(Source.LAYER, BuiltIn.LAYER);
        exportParameters(Source.VIEWPORT, BuiltIn.VIEWPORT_INDEX);
    }

    private void exportPositions() {
        SortedMap<Integer, V> position = outputs.builtIn(BuiltIn.POSITION);
        for (int i = 0; i < Export.CHANNELS; i++) {
            position.putIfAbsent(i, wave.real(i == Export.CHANNELS - 1 ? 1 : 0));
        }
        List<Export<V>> exports = new ArrayList<>();
        exports.add(Export.of(ExportTarget.POSITION, position));
        SortedMap<Integer, V> miscellany = miscellany();
        if (!miscellany.isEmpty()) {
            exports.add(Export.of(ExportTarget.POSITION + 1, miscellany));
        }
        List<V> distances = stored(BuiltIn.CLIP_DISTANCE);
        distances.addAll(stored(BuiltIn.CULL_DISTANCE));
        if (distances.size() > MAX_DISTANCES) {
            throw tooLarge("there are more than " + MAX_DISTANCES + " clip and cull distances");
        }
        for (int first = 0; first < distances.size(); first += Export.CHANNELS) {
            exports.add(Export.of(ExportTarget.POSITION + exports.size(), group(distances, first)));
        }
        Export.emitAll(wave, exports);
    }

    private SortedMap<Integer, V> miscellany() {
        SortedMap<Integer, V> channels = new TreeMap<>();
        outputs.place(BuiltIn.POINT_SIZE, channels, 0);
        outputs.place(BuiltIn.LAYER, channels, LAYER_CHANNEL);
        V viewport = outputs.builtIn(BuiltIn.VIEWPORT_INDEX).get(0);
        if (viewport != null && wave.chip() == Chip.GFX900) {
            V layer = channels.getOrDefault(LAYER_CHANNEL, wave.constant(0));
            channels.put(LAYER_CHANNEL, wave.shiftOr(viewport, Short.SIZE, layer));
        } else if (viewport != null) {
            channels.put(LAYER_CHANNEL + 1, viewport);
        }
        return channels;
    }

    /** A built-in's components up to the last that is stored, with zero in the gaps. */
    private List<V> stored(BuiltIn builtIn) {
        List<V> stored = new ArrayList<>();
        for (Map.Entry<Integer, V> component : outputs.builtIn(builtIn).entrySet()) {
            stored.addAll(Collections.nCopies(component.getKey() - stored.size(), wave.constant(0)));
            stored.add(component.getValue());
        }
        return stored;
    }

    private SortedMap<Integer, V> group(List<V> components, int first) {
        SortedMap<Integer, V> channels = new TreeMap<>();
        for (int i = first; i < Math.min(first + Export.CHANNELS, components.size()); i++) {
            channels.put(i - first, components.get(i));
        }
        return channels;
    }

    /** A fragment shader can read these built-ins too. */
    private void exportParameters(Source source, BuiltIn builtIn) {
        List<V> components = stored(builtIn);
        for (int first = 0; first < components.size(); first += Export.CHANNELS) {
            exportParameter(source, first / Export.CHANNELS, group(components, first));
        }
    }

    private void exportParameter(Source source, int location, SortedMap<Integer, V> components) {
        if (parameters.size() == Usage.LOCATIONS) {
            throw tooLarge("there are more than " + Usage.LOCATIONS + " vectors of outputs");
        }
        wave.export(Export.of(ExportTarget.PARAMETER + parameters.size(), components));
        parameters.add(new Varying(source, location));
    }

    @Override
    public StageSettings settings() {
        return new StageSettings.Vertex(
                readsInstance,
                fetch.buffers(),
                parameters,
                outputs.has(BuiltIn.POINT_SIZE),
                outputs.has(BuiltIn.LAYER),
                outputs.has(BuiltIn.VIEWPORT_INDEX),
                stored(BuiltIn.CLIP_DISTANCE).size(),
                stored(BuiltIn.CULL_DISTANCE).size());
    }
}
