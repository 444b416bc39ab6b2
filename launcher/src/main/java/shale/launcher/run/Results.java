package shale.launcher.run;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Floats;
import shale.ir.api.type.BaseType;

/** All that one run of a program gave: numbers, in named series such as a buffer or an output. */
final class Results {
    private final Map<String, List<Number>> series = new LinkedHashMap<>();
    private List<Number> current = new ArrayList<>();

    Results() {}

    void begin(String name) {
        current = new ArrayList<>();
        series.put(name, current);
    }

    void add(BaseType base, int bitSize, long bits) {
        if (base == BaseType.FLOAT) {
            current.add(Floats.value(Bits.truncate(bits, bitSize), bitSize));
        } else {
            current.add(Bits.signed(bits, bitSize));
        }
    }

    /** Makes the numbers that {@code other} does not share NaN, which agrees with anything, and returns whether any were. */
    boolean keepCommon(Results other) {
        boolean changed = !series.equals(other.series);
        series.forEach((name, own) -> {
            List<Number> theirs = other.series.getOrDefault(name, own);
            IntStream.range(0, own.size())
                    .filter(index -> !own.get(index).equals(theirs.get(index)))
                    .forEach(index -> own.set(index, Double.NaN));
        });
        return changed;
    }

    /** Counts the finite numbers that are not what {@code before} has in their place, or zero where it has none. */
    long changesFrom(Results before) {
        long changes = 0;
        for (Map.Entry<String, List<Number>> entry : series.entrySet()) {
            List<Number> earlier = before.series.get(entry.getKey());
            for (int index = 0; index < entry.getValue().size(); index++) {
                double value = entry.getValue().get(index).doubleValue();
                changes += Double.isFinite(value)
                                && value
                                        != (earlier == null
                                                ? 0
                                                : earlier.get(index).doubleValue())
                        ? 1
                        : 0;
            }
        }
        return changes;
    }

    /**
     * Describes how other results of the same program and seed differ from these, if more than {@code allowed} do.
     * Integers must be equal. Where a float here is not finite, the default float mode allows anything.
     *
     * @param tolerance for floats: absolute up to 1, and relative above
     */
    Optional<String> difference(Results other, double tolerance, long allowed) {
        List<String> differences = new ArrayList<>();
        series.forEach((name, expected) -> {
            List<Number> found = other.series.getOrDefault(name, expected);
            IntStream.range(0, expected.size())
                    .filter(index -> !agree(expected.get(index), found.get(index), tolerance))
                    .forEach(index -> differences.add("number " + index + " of " + name + " is " + found.get(index)
                            + ", not " + expected.get(index)));
        });
        if (differences.size() <= allowed) {
            return Optional.empty();
        }
        return Optional.of(differences.get(0) + (differences.size() > 1 ? " (" + differences.size() + " differ)" : ""));
    }

    private static boolean agree(Number expected, Number found, double tolerance) {
        if (!(expected instanceof Double real)) {
            return expected.longValue() == found.longValue();
        }
        return !Double.isFinite(real)
                || Math.abs(found.doubleValue() - real) <= tolerance * Math.max(1, Math.abs(real));
    }
}
