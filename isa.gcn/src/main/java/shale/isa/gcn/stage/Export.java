package shale.isa.gcn.stage;

import java.util.List;
import java.util.SortedMap;
import shale.isa.gcn.ExportTarget;

/**
 * One export instruction.
 *
 * @param target one of {@link ExportTarget}
 * @param sources the values for the channels of the mask; a compressed export has two, each for two channels
 * @param done whether it is the last position or the last export of a fragment shader
 */
public record Export<V>(int target, SortedMap<Integer, V> sources, boolean compressed, boolean done) {
    static final int CHANNELS = 4;

    static <V> Export<V> of(int target, SortedMap<Integer, V> sources) {
        return new Export<>(target, sources, false, false);
    }

    /** Emits exports, of which the last is marked done. */
    static <V> void emitAll(WaveBuilder<V> wave, List<Export<V>> exports) {
        for (int i = 0; i < exports.size(); i++) {
            Export<V> export = exports.get(i);
            wave.export(new Export<>(export.target, export.sources, export.compressed, i == exports.size() - 1));
        }
    }

    /** The channels that it writes. */
    public int mask() {
        int mask = 0;
        for (int channel : sources.keySet()) {
            mask |= compressed ? 3 << 2 * channel : 1 << channel;
        }
        return mask;
    }

    /** Whether it tells the hardware which pixels have survived. */
    public boolean hasValidMask() {
        return done && target < ExportTarget.POSITION;
    }
}
