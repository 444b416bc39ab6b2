package shale.sim.core.interpreter;

import shale.ir.api.BuiltIn;
import shale.ir.api.Placement.Interpolation;
import shale.sim.core.SimulationException;
import shale.sim.core.SimulationException.Reason;
import shale.sim.core.Slots;

/** The invocations of one wave, as their stage feeds them and takes their outputs. */
interface Lanes {
    int count();

    /** Returns the lanes that begin as helpers. */
    default long helpers() {
        return 0;
    }

    /** Returns a component of a built-in input that depends on the stage. True is all ones. */
    long builtIn(BuiltIn input, int component, int lane);

    /** Returns an input slot. A fragment's is interpolated at an offset in pixels from its centre. */
    default int input(int lane, int slot, Interpolation interpolation, float offsetX, float offsetY) {
        throw lacks("inputs");
    }

    default Slots outputs(int lane) {
        throw lacks("outputs");
    }

    default Slots builtInOutputs(int lane) {
        throw lacks("outputs");
    }

    /** Returns the first slot of a built-in in {@link #builtInOutputs}. */
    default int slotOf(BuiltIn output) {
        throw lacks(output);
    }

    static SimulationException lacks(Object what) {
        return new SimulationException(Reason.INPUT, "the shader's stage has no " + what);
    }
}
