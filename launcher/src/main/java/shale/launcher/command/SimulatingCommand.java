package shale.launcher.command;

import shale.launcher.run.Machine;
import shale.sim.core.Simulator;

/** A command that runs what it compiles. */
abstract class SimulatingCommand extends TargetCommand {
    /** The target's simulator. Asking for it also refuses wrong options. */
    final Machine machine() {
        checkOptions();
        return Machine.find(
                target(), host().services(Simulator.class), compiler().targets());
    }
}
