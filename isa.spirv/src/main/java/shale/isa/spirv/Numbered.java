package shale.isa.spirv;

import java.util.HashMap;
import java.util.Map;

/** A constant with a number in the SPIR-V specification. */
public interface Numbered {
    int number();

    static <T extends Numbered> Map<Integer, T> index(T[] constants) {
        Map<Integer, T> byNumber = new HashMap<>();
        for (T constant : constants) {
            byNumber.put(constant.number(), constant);
        }
        return Map.copyOf(byNumber);
    }
}
