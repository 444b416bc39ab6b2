package shale.opt.algebraic.syntax;

import java.util.Arrays;

/**
 * Which terms of a rule must agree in a quantity, and what each class of them may have, as a mask. A size is its own
 * bit, and a width {@code w} is the bit {@code 1 << w}. Only parsing changes it.
 */
public final class Classes {
    private final int everything;
    private int[] leaders = new int[16];
    private int[] masks = new int[16];
    private int count;

    Classes(int everything) {
        this.everything = everything;
    }

    /** The first term of a term's class. If the class reaches into the pattern, that is a term of the pattern. */
    public int leader(int term) {
        return leaders[term];
    }

    public int allowed(int term) {
        return masks[leaders[term]];
    }

    /** Adds the next term in a class of its own. */
    void add() {
        if (count == leaders.length) {
            leaders = Arrays.copyOf(leaders, 2 * count);
            masks = Arrays.copyOf(masks, 2 * count);
        }
        leaders[count] = count;
        masks[count++] = everything;
    }

    /** Returns false, and changes nothing, if that would leave no choice. */
    boolean restrict(int term, int mask) {
        if ((allowed(term) & mask) == 0) {
            return false;
        }
        masks[leaders[term]] &= mask;
        return true;
    }

    /** Returns false, and changes nothing, if the two have no choice in common. */
    boolean join(int first, int second) {
        int kept = Math.min(leaders[first], leaders[second]);
        int dropped = Math.max(leaders[first], leaders[second]);
        if (!restrict(kept, masks[dropped])) {
            return false;
        }
        for (int i = dropped; i < count; i++) {
            if (leaders[i] == dropped) {
                leaders[i] = kept;
            }
        }
        return true;
    }

    Classes copy() {
        Classes copy = new Classes(everything);
        copy.leaders = leaders.clone();
        copy.masks = masks.clone();
        copy.count = count;
        return copy;
    }
}
