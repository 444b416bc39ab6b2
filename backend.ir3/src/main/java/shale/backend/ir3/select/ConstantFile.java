package shale.backend.ir3.select;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import shale.backend.common.mir.Register;
import shale.isa.ir3.abi.Launch;

/** Hands out the constant registers, which the driver and the preamble fill. */
final class ConstantFile {
    /** The 256 vectors that a compute shader has, which is also half of what the two graphics stages share. */
    static final int WORDS = 1024;

    /** What immediates leave free for the driver's values, which may be asked for later. */
    private static final int DRIVER_WORDS = 32;

    private final Map<Integer, Integer> numbersByBits = new HashMap<>();
    private final Map<Integer, Integer> immediates = new TreeMap<>();
    private final List<Launch.Input> inputs = new ArrayList<>();
    private int used;

    int reserve(int words) {
        used += words;
        return used - words;
    }

    boolean hasRoomFor(int words) {
        return used + words <= WORDS - DRIVER_WORDS;
    }

    /** The constant that holds these bits, or none if the file is full. */
    int immediate(int bits) {
        Integer known = numbersByBits.get(bits);
        if (known != null) {
            return known;
        }
        return hasRoomFor(1) ? table(new int[] {bits}) : Register.NONE;
    }

    /** Puts words in a row. */
    int table(int[] words) {
        int first = reserve(words.length);
        for (int i = 0; i < words.length; i++) {
            immediates.put(first + i, words[i]);
            numbersByBits.putIfAbsent(words[i], first + i);
        }
        return first;
    }

    /** The constant in which the driver puts a value. */
    int input(Launch.Signal signal) {
        for (Launch.Input input : inputs) {
            if (input.signal().equals(signal)) {
                return input.number();
            }
        }
        inputs.add(new Launch.Input(signal, true, used));
        return reserve(1);
    }

    Map<Integer, Integer> immediates() {
        return immediates;
    }

    List<Launch.Input> inputs() {
        return inputs;
    }
}
