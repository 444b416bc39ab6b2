package shale.backend.gcn.select.memory;

import java.util.ArrayList;
import java.util.List;
import shale.backend.common.mir.Operand;
import shale.backend.gcn.select.alu.Integers;
import shale.backend.gcn.select.emit.BitFields;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Selection;

/** Consecutive bytes that are spread over the low ends of registers, to be cut up in another way. */
final class ByteRow {
    private final Emitter emit;
    private final BitFields fields;
    private final Integers integers;
    private final List<Part> parts = new ArrayList<>();
    private int end;

    private record Part(Operand register, int start, int end) {}

    /** Starts a row whose first byte has the given number. */
    ByteRow(Selection selection, Integers integers, int start) {
        emit = selection.emit();
        fields = selection.fields();
        this.integers = integers;
        end = start;
    }

    /** Appends the first bytes of an operand of any size. */
    void add(Operand operand, int bytes) {
        int last = end + bytes;
        for (Operand word : emit.words(operand)) {
            if (end < last) {
                parts.add(new Part(word, end, Math.min(end + Integer.BYTES, last)));
                end = Math.min(end + Integer.BYTES, last);
            }
        }
    }

    /** Some of the bytes, four to a register. What lies above them in the last register is arbitrary. */
    Operand[] words(int start, int bytes) {
        Operand[] words = new Operand[(bytes + Integer.BYTES - 1) / Integer.BYTES];
        for (int i = 0; i < words.length; i++) {
            int from = start + i * Integer.BYTES;
            words[i] = word(from, Math.min(from + Integer.BYTES, start + bytes));
        }
        return words;
    }

    private Operand word(int from, int to) {
        Operand word = Literals.ZERO;
        for (Part part : parts) {
            int first = Math.max(from, part.start());
            int last = Math.min(to, part.end());
            if (first < last) {
                Operand piece = first == part.start() && last == to
                        ? part.register()
                        : fields.extract(
                                part.register(), (first - part.start()) * Byte.SIZE, (last - first) * Byte.SIZE, false);
                word = first == from ? piece : integers.shiftOr(piece, (first - from) * Byte.SIZE, word);
            }
        }
        return word;
    }
}
