package shale.sim.gcn;

import shale.isa.gcn.Instruction;
import shale.isa.gcn.abi.Argument;
import shale.sim.core.SimulationException;
import shale.sim.gcn.wave.Fault;
import shale.sim.gcn.wave.Wave;

/** What lies around a running program in one stage: its system values, and the ends of its inputs and outputs. */
interface StagePort {
    /** The value of an argument that only this stage has. */
    default int argument(Argument argument) {
        throw new SimulationException(SimulationException.Reason.CODE, "this stage has no " + argument.kind());
    }

    default void interpolate(Instruction instruction, Wave wave) {
        throw new Fault("only a fragment shader can interpolate");
    }

    default void export(Instruction instruction, Wave wave) {
        throw new Fault("a compute shader cannot export");
    }

    /** The lanes of an export's source, which must be defined in the lanes that count. */
    static int[] exported(Instruction instruction, int source, Wave wave, long lanes) {
        if ((wave.vectors().undefined(instruction.source(source), 1) & lanes) != 0) {
            throw Fault.undefined("the exported value");
        }
        return wave.vectors().lanes(instruction.source(source));
    }
}
