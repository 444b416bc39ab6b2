package shale.backend.ir3.finish;

import shale.backend.ir3.mir.Timing;
import shale.isa.ir3.Common;
import shale.isa.ir3.Flow;
import shale.isa.ir3.Format;
import shale.isa.ir3.Ir3Op;

/**
 * Counts of any compiler's code, without its preamble.
 *
 * @param instructions issue slots, so each repeat and each carried nop counts
 * @param cycles one wave running each instruction once, and stalling at each sync flag
 */
public record Figures(long instructions, long nops, long cycles) {
    public static Figures of(long[] words) {
        long slots = 0;
        long nops = 0;
        long clock = 0;
        long shortReady = 0;
        long memoryReady = 0;
        boolean inPreamble = false;
        for (long word : words) {
            Ir3Op op = Ir3Op.of(word);
            inPreamble |= op == Ir3Op.SHPS;
            if (op == null || inPreamble) {
                inPreamble &= op != Ir3Op.SHPE;
                continue;
            }
            Format format = op.format();
            int category = format.category();
            int repeats = category == 0 ? Flow.REPEAT.get(word) : category <= 4 ? repeats(format, word) : 0;
            int carried = format.carriesNops() && repeats == 0 ? format.nops().get(word) : 0;
            boolean waitsShort = category != 5 && category != 6 && Common.SYNC_SHORT.isSet(word);
            clock = Math.max(
                    clock, Math.max(waitsShort ? shortReady : 0, Common.SYNC_MEMORY.isSet(word) ? memoryReady : 0));
            if (Timing.isShort(op)) {
                shortReady = clock + Timing.SHORT_LATENCY;
            } else if (category == 5 || (category == 6 && !op.mnemonic().startsWith("st"))) {
                memoryReady = clock + Timing.MEMORY_LATENCY;
            }
            clock += 1 + repeats + carried;
            slots += 1 + repeats + carried;
            nops += op == Ir3Op.NOP ? 1 + repeats : carried;
        }
        return new Figures(slots, nops, clock);
    }

    private static int repeats(Format format, long word) {
        return format == Format.SWAP
                ? 1
                : format == Format.GATHER || format == Format.SCATTER ? 3 : Common.REPEAT.get(word);
    }
}
