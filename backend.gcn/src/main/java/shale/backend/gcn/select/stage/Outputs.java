package shale.backend.gcn.select.stage;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import shale.backend.common.mir.Operand;
import shale.backend.gcn.abi.Usage;
import shale.backend.gcn.mir.GcnInstruction;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Values;
import shale.ir.api.Attribute;
import shale.ir.api.BuiltIn;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Role;
import shale.ir.api.Undefined;
import shale.ir.api.Value;
import shale.isa.gcn.Field;
import shale.isa.gcn.Opcode;

/** The values that a shader has stored in its outputs, until they are exported at its end. */
public final class Outputs {
    static final int COMPONENTS = 4;

    private final Values values;
    private final SortedMap<Integer, Slot> slots = new TreeMap<>();
    private final Map<BuiltIn, Operand[]> builtIns = new EnumMap<>(BuiltIn.class);

    /**
     * One location. Components that were never stored are {@link GcnInstruction#ABSENT}.
     *
     * @param store one of its stores, for errors
     */
    record Slot(Intrinsic store, Operand[] components) {}

    public Outputs(Values values) {
        this.values = values;
    }

    /** Notes a store. The second source of dual-source blending takes the next location. */
    public void store(Intrinsic store) {
        if (store.block().owner() != null) {
            throw store.error("an output must be stored outside all branches and loops");
        }
        Value data = store.operand(Role.DATA);
        if (data instanceof Undefined) {
            return;
        }
        Operand[] components;
        if (store.is(IntrinsicOp.STORE_BUILT_IN)) {
            BuiltIn builtIn = store.get(Attribute.BUILT_IN, BuiltIn.class);
            components = builtIn(builtIn);
            builtIns.put(builtIn, components);
        } else {
            int location = Usage.checkedLocation(store) + store.get(Attribute.BLEND_INDEX);
            slots.putIfAbsent(location, new Slot(store, absent(COMPONENTS)));
            components = Objects.requireNonNull(slots.get(location)).components();
        }
        components[store.get(Attribute.COMPONENT)] = values.of(data);
    }

    static Operand[] absent(int count) {
        Operand[] components = new Operand[count];
        Arrays.fill(components, GcnInstruction.ABSENT);
        return components;
    }

    static boolean isStored(Operand component) {
        return !component.equals(GcnInstruction.ABSENT);
    }

    SortedMap<Integer, Slot> slots() {
        return slots;
    }

    boolean has(BuiltIn builtIn) {
        return builtIns.containsKey(builtIn);
    }

    Operand[] builtIn(BuiltIn builtIn) {
        Operand[] components = builtIns.get(builtIn);
        return components != null ? components : absent(builtIn.components());
    }

    /** Exports those of up to four components that are there. */
    static GcnInstruction export(Emitter emit, int target, Operand... components) {
        Operand[] sources = absent(COMPONENTS);
        int mask = 0;
        for (int i = 0; i < components.length; i++) {
            if (isStored(components[i])) {
                sources[i] = emit.toVector(components[i]);
                mask |= 1 << i;
            }
        }
        return emit.builder()
                .emitEffect(Opcode.EXP, sources)
                .set(Field.TARGET, target)
                .set(Field.MASK, mask);
    }
}
