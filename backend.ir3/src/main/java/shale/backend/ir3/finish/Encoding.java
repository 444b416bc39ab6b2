package shale.backend.ir3.finish;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import shale.isa.ir3.Common;
import shale.isa.ir3.Field;
import shale.isa.ir3.Flow;
import shale.isa.ir3.Ir3Op;

/** A program's words: its lines with their flags and padding, and the distances of their branches. */
final class Encoding {
    /** The hardware fetches 16 instructions at a time. */
    private static final int FETCH_WORDS = 16;

    private static final int MAX_CARRIED_NOPS = 3;

    private final long[] words;

    /** For each word, the line that it belongs to. */
    private final List<Line> owners;

    Encoding(List<Line> lines) {
        words = new long[2 * lines.size()];
        owners = new ArrayList<>(words.length);
        int[] places = new int[lines.size()];
        for (int i = 0; i < lines.size(); i++) {
            add(lines.get(i));
            places[i] = owners.size() - 1;
        }
        for (int i = 0; i < lines.size(); i++) {
            Line target = lines.get(i).target;
            if (target != null) {
                words[places[i]] = Flow.OFFSET.set(words[places[i]], target.index - places[i]);
            }
        }
    }

    private void add(Line line) {
        int padding = line.padding;
        boolean carrier = line.waitsShort && !line.takesShortSync();
        Line previous = owners.isEmpty() ? null : owners.get(owners.size() - 1);
        if (padding > 0 && previous != null && previous.op.format().carriesNops() && !line.joins) {
            int carried = Math.min(padding - (carrier ? 1 : 0), MAX_CARRIED_NOPS);
            Field nops = previous.op.format().nops();
            words[owners.size() - 1] = nops.set(words[owners.size() - 1], carried);
            padding -= carried;
        }
        line.index = owners.size();
        if (padding > 0) {
            addWord(Flow.REPEAT.set(Ir3Op.NOP.bits(), padding - 1) | flag(Common.SYNC_SHORT, carrier), line);
        }
        addWord(
                line.word
                        | flag(Common.SYNC_SHORT, line.waitsShort && !carrier)
                        | flag(Common.SYNC_MEMORY, line.waitsMemory),
                line);
        words[line.index] |= flag(Common.JOIN, line.joins);
    }

    private static long flag(Field field, boolean set) {
        return set ? field.mask() : 0;
    }

    private void addWord(long word, Line owner) {
        words[owners.size()] = word;
        owners.add(owner);
    }

    int size() {
        return owners.size();
    }

    long word(int index) {
        return words[index];
    }

    Line owner(int index) {
        return owners.get(index);
    }

    /** With nops, which are all zeros, to the end of the last fetch. */
    byte[] bytes() {
        int padded = (size() + FETCH_WORDS - 1) / FETCH_WORDS * FETCH_WORDS;
        ByteBuffer bytes = ByteBuffer.allocate(padded * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asLongBuffer().put(words, 0, size());
        return bytes.array();
    }
}
