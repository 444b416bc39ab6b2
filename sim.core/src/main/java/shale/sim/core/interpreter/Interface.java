package shale.sim.core.interpreter;

import shale.ir.api.Attribute;
import shale.ir.api.BuiltIn;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Placement.Interpolation;
import shale.ir.api.Role;
import shale.sim.core.Executable;

/** Executes the intrinsics that read built-ins, and inputs and outputs once they are lowered to slots. */
final class Interface {
    /** The second source of blending is kept this many locations on, past the colour targets. */
    private static final int BLEND_LOCATIONS = 8;

    private Interface() {}

    static int slot(int location, int component, int blendIndex) {
        return 4 * (location + BLEND_LOCATIONS * blendIndex) + component;
    }

    static void loadBuiltIn(Wave wave, Intrinsic load) {
        BuiltIn input = load.get(Attribute.BUILT_IN, BuiltIn.class);
        int component = load.get(Attribute.COMPONENT);
        switch (input) {
            case SUBGROUP_SIZE -> wave.define(load, true, (lane, unused) -> Executable.LANES);
            case SUBGROUP_INVOCATION -> wave.define(load, false, (lane, unused) -> lane);
            default -> {
                boolean uniform = input == BuiltIn.WORKGROUP_ID || input == BuiltIn.WORKGROUP_COUNT;
                wave.define(load, uniform, (lane, unused) -> wave.lanes().builtIn(input, component, lane));
            }
        }
    }

    static void loadInput(Wave wave, Intrinsic load) {
        int slot = slot(load.get(Attribute.LOCATION), load.get(Attribute.COMPONENT), 0);
        Interpolation interpolation = load.get(Attribute.INTERPOLATION, Interpolation.class);
        wave.define(load, false, (lane, unused) -> input(wave, load, lane, slot, interpolation));
    }

    /** Reads an input slot, at the offset that the intrinsic gives, if any. The one sample lies at the centre. */
    static int input(Wave wave, Intrinsic load, int lane, int slot, Interpolation interpolation) {
        if (!load.has(Role.OFFSET)) {
            return wave.lanes().input(lane, slot, interpolation, 0, 0);
        }
        Register offset = wave.operand(load, Role.OFFSET);
        return wave.lanes().input(lane, slot, interpolation, offset.getFloat(lane, 0), offset.getFloat(lane, 1));
    }

    static void storeOutput(Wave wave, Intrinsic store) {
        Register data = wave.operand(store, Role.DATA);
        Lanes lanes = wave.lanes();
        int component = store.get(Attribute.COMPONENT);
        if (store.is(IntrinsicOp.STORE_BUILT_IN)) {
            int slot = lanes.slotOf(store.get(Attribute.BUILT_IN, BuiltIn.class)) + component;
            Wave.forEach(wave.active(), lane -> lanes.builtInOutputs(lane).set(slot, data.getInt(lane, 0)));
        } else {
            int slot = slot(store.get(Attribute.LOCATION), component, store.get(Attribute.BLEND_INDEX));
            Wave.forEach(wave.active(), lane -> lanes.outputs(lane).set(slot, data.getInt(lane, 0)));
        }
    }
}
