package shale.isa.gcn.stage;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import shale.ir.api.Attribute;
import shale.ir.api.BuiltIn;
import shale.ir.api.Intrinsic;
import shale.ir.api.Shader;
import shale.isa.gcn.ExportTarget;
import shale.isa.gcn.abi.StageSettings.ColourFormat;

/** Exports depth and colours. The last export ends the pixels' life, so there is one even if nothing is written. */
final class FragmentExports<V> {
    private static final int COLOUR_TARGETS = 8;

    private final WaveBuilder<V> wave;
    private final Map<Integer, String> formats;
    private final List<ColourFormat> colours = new ArrayList<>();

    FragmentExports(WaveBuilder<V> wave, Map<Integer, String> formats) {
        this.wave = wave;
        this.formats = formats;
    }

    List<ColourFormat> colours() {
        return colours;
    }

    void export(Outputs<V> outputs) {
        List<Export<V>> exports = new ArrayList<>();
        SortedMap<Integer, V> depth = new TreeMap<>();
        outputs.place(BuiltIn.FRAG_DEPTH, depth, 0);
        outputs.place(BuiltIn.FRAG_STENCIL, depth, 1);
        outputs.place(BuiltIn.SAMPLE_MASK, depth, 2);
        if (!depth.isEmpty()) {
            exports.add(Export.of(ExportTarget.DEPTH, depth));
        }
        SortedMap<Integer, Outputs.Slot<V>> slots = outputs.slots();
        Outputs.Slot<V> first = slots.get(0);
        if (first != null && wave.shader().flags().contains(Shader.Flag.BROADCAST_COLOUR)) {
            for (int target : formats.keySet()) {
                slots.putIfAbsent(target, first);
            }
        }
        for (Map.Entry<Integer, Outputs.Slot<V>> slot : slots.entrySet()) {
            exports.add(colour(slot.getKey(), slot.getValue()));
        }
        if (exports.isEmpty()) {
            exports.add(Export.of(ExportTarget.NULL, new TreeMap<>()));
        }
        Export.emitAll(wave, exports);
    }

    private Export<V> colour(int target, Outputs.Slot<V> slot) {
        Intrinsic store = slot.store();
        if (target < 0 || target >= COLOUR_TARGETS) {
            throw store.error("location " + target + " is past the limit of " + COLOUR_TARGETS + " colour targets");
        }
        // Both sources of dual-source blending are in the format of their one target.
        String name = formats.get(target - store.get(Attribute.BLEND_INDEX));
        ColourFormat format = name == null
                ? ColourFormat.RGBA32
                : PixelFormat.parse(name, store).asColourFormat();
        colours.addAll(Collections.nCopies(target - colours.size(), ColourFormat.NONE));
        colours.add(format);
        if (format == ColourFormat.RGBA32) {
            return Export.of(ExportTarget.COLOUR + target, slot.components());
        }
        SortedMap<Integer, V> pairs = new TreeMap<>();
        for (int pair = 0; pair < 2; pair++) {
            V low = slot.components().getOrDefault(2 * pair, wave.constant(0));
            pairs.put(pair, wave.pack(format, low, slot.components().getOrDefault(2 * pair + 1, wave.constant(0))));
        }
        return new Export<>(ExportTarget.COLOUR + target, pairs, true, false);
    }
}
