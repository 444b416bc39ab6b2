package shale.launcher.run;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import shale.ir.api.Shader;
import shale.ir.api.Stage;
import shale.ir.api.compiler.CompileResult;
import shale.ir.api.compiler.CompiledStage;
import shale.ir.api.compiler.UsageException;
import shale.sim.core.Executable;
import shale.sim.core.NoCode;
import shale.sim.core.Simulator;

/** A target together with the simulator that runs its code. */
public record Machine(String target, Simulator simulator) {
    /**
     * Finds a target's simulator.
     *
     * @param targets all that can be compiled for, to name the alternatives
     * @throws UsageException if it has none
     */
    public static Machine find(String target, List<Simulator> simulators, List<String> targets) {
        for (Simulator simulator : simulators) {
            if (simulator.runs(target)) {
                return new Machine(target, simulator);
            }
        }
        List<String> runnable = targets.stream()
                .filter(name -> simulators.stream().anyMatch(simulator -> simulator.runs(name)))
                .toList();
        throw new UsageException(
                "no simulator runs target '" + target + "'; these have one: " + String.join(", ", runnable));
    }

    /** Prepares IR of any phase for the interpreter. It must not change while the result is in use. */
    public static LoadedProgram interpreted(List<Shader> stages, List<Simulator> simulators) {
        List<CompiledStage> compiled = stages.stream()
                .map(stage -> new CompiledStage(stage, new NoCode(stage)))
                .toList();
        return find(NoCode.TARGET, simulators, List.of()).load(new CompileResult(compiled, List.of()));
    }

    /** Prepares every stage of a program that was compiled for this target. */
    public LoadedProgram load(CompileResult program) {
        Map<Stage, Executable> executables = new EnumMap<>(Stage.class);
        for (CompiledStage stage : program.stages()) {
            executables.put(stage.shader().stage(), simulator.load(target, stage.shader(), stage.code()));
        }
        return new LoadedProgram(
                program.stages().stream().map(CompiledStage::shader).toList(), executables);
    }
}
