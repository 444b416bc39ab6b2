package shale.backend.common.allocate;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import shale.backend.common.mir.Register;
import shale.backend.common.mir.Value;

/**
 * Makes room for one value in a file whose free units are scattered, by splitting the live ranges of others. The moves
 * happen before the instruction, so the values must fit twice: beside the operands that die in it, and beside its
 * results.
 */
final class Repacker {
    private static final int MAX_WINDOWS = 8;
    private static final Comparator<Value> HARDEST_FIRST = Comparator.comparingInt(
                    (Value value) -> -value.registerClass().alignment())
            .thenComparingInt(value -> -value.size());

    private final Assignment assignment;
    private final Step step;
    private final Value incoming;
    private final Bank bank;
    private final List<Value> present = new ArrayList<>();

    /** The values of the instruction being allocated that the banks do not tell apart. */
    static final class Step {
        /** Operands that have been freed, but must be in some register when the instruction starts. */
        final List<Value> dying = new ArrayList<>();

        /** Results that have been placed and may share registers with dying operands. */
        final List<Value> lateResults = new ArrayList<>();

        /** Results that have been placed and may not. */
        final List<Value> earlyResults = new ArrayList<>();

        void clear() {
            dying.clear();
            lateResults.clear();
            earlyResults.clear();
        }
    }

    private Repacker(Assignment assignment, Step step, Value incoming) {
        this.assignment = assignment;
        this.step = step;
        this.incoming = incoming;
        bank = assignment.bank(incoming);
        for (int unit = 0; unit < bank.limit(); unit++) {
            Value occupant = bank.occupant(unit);
            if (occupant != null && assignment.register(occupant) == unit) {
                present.add(occupant);
            }
        }
        for (Value value : step.dying) {
            if (value.file().equals(incoming.file()) && !bank.isSpecial(assignment.register(value))) {
                present.add(value);
            }
        }
    }

    /** Moves other values, and returns a place that is then free. */
    static int makeRoom(Assignment assignment, Step step, Value incoming) {
        Repacker repacker = new Repacker(assignment, step, incoming);
        for (int window : repacker.cheapestWindows()) {
            if (repacker.tryToClear(window)) {
                return window;
            }
        }
        return repacker.compact();
    }

    private List<Integer> cheapestWindows() {
        int[] costs = new int[bank.limit()];
        List<Integer> windows = new ArrayList<>();
        for (int window = 0;
                window + incoming.size() <= bank.limit();
                window += incoming.registerClass().alignment()) {
            for (int unit = window; unit < window + incoming.size(); unit++) {
                Value occupant = bank.occupant(unit);
                if (occupant != null && (unit == window || assignment.register(occupant) == unit)) {
                    costs[window] += occupant.size();
                }
            }
            windows.add(window);
        }
        windows.sort(Comparator.comparingInt(window -> costs[window]));
        return windows.subList(0, Math.min(MAX_WINDOWS, windows.size()));
    }

    /** Moves the window's occupants elsewhere, and then the dying operands that they land on. */
    private boolean tryToClear(int window) {
        BitSet after = new BitSet();
        after.set(window, window + incoming.size());
        List<Value> displaced = new ArrayList<>();
        for (Value value : present) {
            int register = assignment.register(value);
            if (!step.dying.contains(value)) {
                if (register < window + incoming.size() && window < register + value.size()) {
                    displaced.add(value);
                } else {
                    after.set(register, register + value.size());
                }
            }
        }
        Map<Value, Integer> places = new LinkedHashMap<>();
        if (!fitAll(displaced, after, places)) {
            return false;
        }
        BitSet before = new BitSet();
        for (Value value : present) {
            if (!step.dying.contains(value) && !step.lateResults.contains(value)) {
                int register = places.getOrDefault(value, assignment.register(value));
                before.set(register, register + value.size());
            }
        }
        displaced.clear();
        for (Value value : present) {
            if (step.dying.contains(value) && !claim(before, assignment.register(value), value.size())) {
                displaced.add(value);
            }
        }
        if (!fitAll(displaced, before, places)) {
            return false;
        }
        apply(places);
        return true;
    }

    private boolean fitAll(List<Value> values, BitSet taken, Map<Value, Integer> places) {
        values.sort(HARDEST_FIRST);
        for (Value value : values) {
            int register = 0;
            while (register + value.size() <= bank.limit() && !claim(taken, register, value.size())) {
                register += value.registerClass().alignment();
            }
            if (register + value.size() > bank.limit()) {
                return false;
            }
            places.put(value, register);
        }
        return true;
    }

    private static boolean claim(BitSet taken, int register, int size) {
        int next = taken.nextSetBit(register);
        if (next >= 0 && next < register + size) {
            return false;
        }
        taken.set(register, register + size);
        return true;
    }

    /** The last resort, which always works: survivors at the bottom, and above them what dies and what is born. */
    private int compact() {
        List<Value> survivors = new ArrayList<>();
        List<Value> dying = new ArrayList<>();
        List<Value> born = new ArrayList<>(List.of(incoming));
        for (Value value : present) {
            (step.dying.contains(value) ? dying : step.lateResults.contains(value) ? born : survivors).add(value);
        }
        Map<Value, Integer> places = new LinkedHashMap<>();
        if (dying.isEmpty()) {
            survivors.addAll(born);
            born.clear();
        }
        int base = stack(survivors, 0, places);
        bank.raiseLimit(Math.max(stack(dying, base, places), stack(born, base, places)));
        int register = places.getOrDefault(incoming, Register.NONE);
        places.remove(incoming);
        apply(places);
        return register;
    }

    private static int stack(List<Value> values, int base, Map<Value, Integer> places) {
        values.sort(HARDEST_FIRST);
        int next = base;
        for (Value value : values) {
            int mask = value.registerClass().alignment() - 1;
            next = (next + mask) & ~mask;
            places.put(value, next);
            next += value.size();
        }
        return next;
    }

    private void apply(Map<Value, Integer> places) {
        for (Value value : places.keySet()) {
            if (!step.dying.contains(value)) {
                assignment.free(value);
            }
        }
        places.forEach((value, register) -> {
            if (!step.lateResults.contains(value) && !step.earlyResults.contains(value)) {
                assignment.move(value, register);
            }
            if (!step.dying.contains(value)) {
                assignment.place(value, register);
            }
        });
    }
}
