package shale.backend.ir3.select;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.Undefined;
import shale.backend.ir3.mir.Ir3Instruction;
import shale.ir.api.Attribute;
import shale.ir.api.BuiltIn;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Role;
import shale.ir.api.Stage;
import shale.isa.ir3.Ir3Op;
import shale.isa.ir3.abi.Launch;

/** Gathers the outputs, which the hardware takes at {@code end} from adjacent registers for each location. */
final class Outputs {
    /** Built-ins are numbered after the locations, of which dual-source blending may add one. */
    private static final int FIRST_BUILT_IN = Inputs.LOCATIONS + 1;

    /** A vertex shader has this many runs of output registers. If that is enough, each component gets its own. */
    private static final int MAX_ENTRIES = 32;

    private final Stage stage;
    private final Emitter emit;
    private final Values values;
    private final Map<Integer, Operand[]> vectors = new TreeMap<>();
    private final List<List<Launch.Signal>> signals = new ArrayList<>();

    Outputs(Selection selection) {
        stage = selection.shader().stage();
        emit = selection.emit();
        values = selection.values();
    }

    void store(Intrinsic store) {
        if (store.block().owner() != null) {
            throw store.error("an output must be stored outside all branches and loops");
        }
        if (store.operand(Role.DATA) instanceof shale.ir.api.Undefined) {
            return;
        }
        int key = store.is(IntrinsicOp.STORE_BUILT_IN)
                ? FIRST_BUILT_IN + store.get(Attribute.BUILT_IN)
                : Inputs.location(store) + store.get(Attribute.BLEND_INDEX);
        int component = store.get(Attribute.COMPONENT);
        Operand[] old = vectors.getOrDefault(key, new Operand[0]);
        Operand[] vector = Arrays.copyOf(old, Math.max(old.length, component + 1));
        Arrays.fill(vector, old.length, vector.length, new Undefined(Integer.SIZE));
        vector[component] = values.of(store, Role.DATA);
        vectors.put(key, vector);
    }

    void end() {
        Ir3Instruction end = new Ir3Instruction(Ir3Op.END).terminating();
        int entries = 0;
        for (Map.Entry<Integer, Operand[]> output : vectors.entrySet()) {
            entries += output.getKey() < FIRST_BUILT_IN ? output.getValue().length : 1;
        }
        boolean scattered = stage == Stage.VERTEX && entries <= MAX_ENTRIES;
        vectors.forEach((key, vector) -> {
            int size = scattered && key < FIRST_BUILT_IN ? 1 : vector.length;
            for (int first = 0; first < vector.length; first += size) {
                if (size > 1 || !(vector[first] instanceof Undefined)) {
                    end.operand(null, emit.vector(Arrays.copyOfRange(vector, first, first + size)));
                    signals.add(signals(key, first, size));
                }
            }
        });
        emit.add(end);
    }

    private static List<Launch.Signal> signals(int key, int first, int count) {
        List<Launch.Signal> row = new ArrayList<>();
        for (int i = first; i < first + count; i++) {
            row.add(
                    key < FIRST_BUILT_IN
                            ? new Launch.SlotSignal(4 * key + i)
                            : new Launch.BuiltInSignal(BuiltIn.values()[key - FIRST_BUILT_IN], i));
        }
        return row;
    }

    List<List<Launch.Signal>> signals() {
        return signals;
    }
}
