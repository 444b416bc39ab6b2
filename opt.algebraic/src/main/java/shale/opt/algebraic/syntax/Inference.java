package shale.opt.algebraic.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.OpcodeTable;
import shale.ir.api.opcode.OperandType;
import shale.ir.api.source.CompileException;
import shale.ir.api.type.BaseType;

/** Infers sizes and widths as the terms of a rule are read, and refuses a rule that contradicts or leaves them open. */
final class Inference {
    static final int ANY_WIDTH = 1 << 1 | 1 << 2 | 1 << 3 | 1 << 4 | 1 << 8 | 1 << 16;

    private final Cursor cursor;
    private final Classes sizes = new Classes(OperandType.BITS.sizes());
    private final Classes widths = new Classes(ANY_WIDTH);
    private final List<Integer> offsets = new ArrayList<>();
    private final List<String> words = new ArrayList<>();
    private Classes matchedSizes = sizes;
    private int patternLength;

    Inference(Cursor cursor) {
        this.cursor = cursor;
    }

    Classes sizes() {
        return sizes;
    }

    Classes widths() {
        return widths;
    }

    /** Adds a term that is written as a word at an offset, and returns its id. */
    int add(int offset, String word) {
        sizes.add();
        widths.add();
        offsets.add(offset);
        words.add(word);
        return words.size() - 1;
    }

    /** Notes the sizes that the pattern allows by itself. */
    void endPattern() {
        matchedSizes = sizes.copy();
        patternLength = words.size();
    }

    CompileException error(int term, String message) {
        return cursor.error(offsets.get(term), message);
    }

    void restrictSize(int term, int mask) {
        if (!sizes.restrict(term, mask)) {
            throw sizeConflict(term, mask);
        }
    }

    void restrictWidth(int term, int mask) {
        if (!widths.restrict(term, mask)) {
            throw widthConflict(term, mask);
        }
    }

    void joinSizes(int term, int other) {
        if (!sizes.join(term, other)) {
            throw sizeConflict(term, sizes.allowed(other));
        }
    }

    void joinWidths(int term, int other) {
        if (!widths.join(term, other)) {
            throw widthConflict(term, widths.allowed(other));
        }
    }

    void join(int term, int other) {
        joinSizes(term, other);
        joinWidths(term, other);
    }

    /** Applies an opcode's signature to its result and operands. */
    void constrain(Term.Apply apply, OpcodeTable.Spelling spelling) {
        int count = apply.operands().size();
        boolean vector = apply.opcode() == Op.VEC;
        int expected = vector
                ? spelling.width()
                : apply.opcode().semantics().operands().size();
        if (expected == 0 ? count == 1 || !Value.isWidth(count) : count != expected) {
            String counts =
                    expected == 0 ? "2, 3, 4, 8 or 16 operands" : expected + (expected == 1 ? " operand" : " operands");
            throw error(apply.id(), "'" + words.get(apply.id()) + "' takes " + counts + ", not " + count);
        }
        int tiedSize = -1;
        int tiedWidth = -1;
        for (int i = -1; i < count; i++) {
            int term = i < 0 ? apply.id() : apply.operands().get(i).id();
            OperandType type = i < 0 ? apply.opcode().result() : apply.opcode().operand(i);
            restrictSize(term, type.isFree() && spelling.freeSize() != 0 ? spelling.freeSize() : type.sizes());
            if (type.tied()) {
                tiedSize = tiedSize < 0 ? term : tiedSize;
                joinSizes(term, tiedSize);
            }
            int width = type.width() != OperandType.ANY_WIDTH ? type.width() : vector ? count : spelling.width();
            if (width > 0) {
                restrictWidth(term, 1 << width);
            } else {
                tiedWidth = tiedWidth < 0 ? term : tiedWidth;
                joinWidths(term, tiedWidth);
            }
        }
    }

    /** Refuses a rule whose pattern matches sizes that the rest cannot take, or whose rest has a size left open. */
    void finish(List<Term> terms) {
        // Leaves first, since a variable is where one would write the missing size.
        for (int term = patternLength - 1; term >= 0; term--) {
            checkUnchanged(term);
        }
        for (Term term : terms) {
            if (term instanceof Term.SizeOf && isOpen(term.id())) {
                restrictSize(term.id(), 32);
            }
        }
        for (int term = patternLength; term < terms.size(); term++) {
            if (isOpen(term)) {
                throw ambiguous(term, "it could have " + list(sizes.allowed(term)) + " bits");
            }
        }
    }

    private boolean isOpen(int term) {
        int allowed = sizes.allowed(term);
        return sizes.leader(term) >= patternLength && Integer.bitCount(allowed) > 1 && !isBoolean(allowed);
    }

    private void checkUnchanged(int term) {
        int matched = matchedSizes.allowed(term);
        if (Integer.bitCount(matched) == 1 || isBoolean(matched)) {
            return;
        }
        if (Integer.bitCount(sizes.allowed(term)) == 1) {
            throw ambiguous(
                    term,
                    "it matches " + list(matched) + " bits, but the rest of the rule needs " + sizes.allowed(term));
        }
        for (int other = 0; other < patternLength; other++) {
            if (sizes.leader(other) == sizes.leader(term) && matchedSizes.leader(other) != matchedSizes.leader(term)) {
                throw ambiguous(term, "only the rest of the rule ties it to that of '" + words.get(other) + "'");
            }
        }
    }

    private static boolean isBoolean(int mask) {
        return mask == BaseType.BOOL.sizes();
    }

    private CompileException ambiguous(int term, String reason) {
        String word = words.get(term);
        int example = (sizes.allowed(term) & 32) != 0 ? 32 : Integer.highestOneBit(sizes.allowed(term));
        return error(
                term,
                "the size of '" + word + "' is ambiguous: " + reason + "; give one, as in " + word + "@" + example);
    }

    private CompileException sizeConflict(int term, int needed) {
        return error(
                term,
                "contradictory sizes: '" + words.get(term) + "' has " + list(sizes.allowed(term)) + " bits, but needs "
                        + list(needed) + " here");
    }

    private CompileException widthConflict(int term, int needed) {
        return error(
                term,
                "contradictory widths: '" + words.get(term) + "' has " + list(widths.allowed(term), true)
                        + " components, but needs " + list(needed, true) + " here");
    }

    private static String list(int sizeMask) {
        return list(sizeMask, false);
    }

    private static String list(int mask, boolean byPosition) {
        StringJoiner choices = new StringJoiner(" or ");
        for (int rest = mask; rest != 0; rest &= rest - 1) {
            choices.add(Integer.toString(byPosition ? Integer.numberOfTrailingZeros(rest) : rest & -rest));
        }
        return choices.toString();
    }
}
