package shale.frontend.glsl.preprocess;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Interns spellings straight from the source's characters, in an open-addressed table. */
public final class Names {
    private static final int INITIAL_CAPACITY = 256;
    private static final int SPREAD = 0x9E3779B9;

    private @Nullable Name[] table = new Name[INITIAL_CAPACITY];
    private int count;

    /** Every spelling so far. */
    public List<Name> all() {
        return Arrays.stream(table).filter(Objects::nonNull).toList();
    }

    public Name intern(String text) {
        return intern(text.toCharArray(), 0, text.length(), text.hashCode());
    }

    /** Takes the hash that {@link String#hashCode} would give, which the lexer computes as it scans. */
    Name intern(char[] text, int start, int end, int hash) {
        int slot = firstSlot(hash);
        for (Name name = table[slot]; name != null; name = table[slot]) {
            if (name.hash == hash && matches(name.characters, text, start, end)) {
                return name;
            }
            slot = nextSlot(slot);
        }
        Name name = new Name(Arrays.copyOfRange(text, start, end), hash, count++);
        table[slot] = name;
        if (count * 2 > table.length) {
            grow();
        }
        return name;
    }

    private static boolean matches(char[] known, char[] text, int start, int end) {
        if (known.length != end - start) {
            return false;
        }
        for (int i = 0; i < known.length; i++) {
            if (known[i] != text[start + i]) {
                return false;
            }
        }
        return true;
    }

    private int firstSlot(int hash) {
        return hash * SPREAD >>> Integer.numberOfLeadingZeros(table.length - 1);
    }

    private int nextSlot(int slot) {
        return (slot + 1) & (table.length - 1);
    }

    private void grow() {
        @Nullable Name[] old = table;
        table = new Name[old.length * 4];
        for (Name name : old) {
            if (name != null) {
                int slot = firstSlot(name.hash);
                while (table[slot] != null) {
                    slot = nextSlot(slot);
                }
                table[slot] = name;
            }
        }
    }
}
