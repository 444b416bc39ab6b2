package shale.launcher.command;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import shale.ir.api.Stage;
import shale.ir.api.compiler.CompileResult;
import shale.ir.api.compiler.UsageException;
import shale.ir.api.service.Environment;
import shale.launcher.io.ExitStatus;
import shale.launcher.io.OutputFiles;
import shale.launcher.io.UserPath;
import shale.launcher.run.InputException;
import shale.launcher.run.LoadedProgram;
import shale.launcher.run.Machine;
import shale.sim.core.Device;
import shale.sim.core.SimulationException;
import shale.sim.core.raster.Convention;

/** Compiles one program and runs it. Its outputs are written only if all goes well. */
@Command(name = "run", description = "Run a compute shader, or render a vertex and fragment pair, on a simulator.")
final class RunCommand extends SimulatingCommand {
    private static final int MAX_GROUPS = 65_535;

    @Parameters(arity = "1..*", paramLabel = "FILE", description = "The sources of one program.")
    List<UserPath> files = new ArrayList<>();

    @Option(names = "--groups", paramLabel = "X[,Y[,Z]]", description = "How many workgroups to run; by default one.")
    String groups = "1";

    @Option(
            names = "--max-steps",
            paramLabel = "N",
            converter = Positive.class,
            description = "Give up after N instructions, counted a wave at a time; by default ${DEFAULT-VALUE}.")
    Integer stepLimit = (int) Device.DEFAULT_STEP_LIMIT;

    @Mixin
    ResourceOptions resources = new ResourceOptions();

    @Mixin
    RenderOptions render = new RenderOptions();

    @Override
    int run() {
        Machine machine = machine();
        int[] grid = grid();
        CompileResult result = compile(read(files).build());
        report(result.diagnostics());
        try (OutputFiles outputs = new OutputFiles()) {
            LoadedProgram program = machine.load(result);
            Device device = new Device(stepLimit);
            resources.bind(program, device);
            launch(program, device, grid, outputs);
            resources.save(device, outputs, terminal());
            outputs.commit();
            return ExitStatus.DONE;
        } catch (InputException e) {
            terminal().message("error: " + e.getMessage());
            return ExitStatus.FAILED;
        } catch (SimulationException e) {
            boolean endless = e.reason() == SimulationException.Reason.STEP_LIMIT;
            terminal().message("error: " + e.getMessage() + (endless ? "; --max-steps allows more" : ""));
            return e.reason() == SimulationException.Reason.CODE ? ExitStatus.FAULT : ExitStatus.FAILED;
        }
    }

    private void launch(LoadedProgram program, Device device, int[] grid, OutputFiles outputs) {
        if (program.has(Stage.COMPUTE) && render.picture == null) {
            program.executable(Stage.COMPUTE).dispatch(device, grid[0], grid[1], grid[2]);
        } else if (program.canDraw()) {
            render.draw(
                    program,
                    device,
                    environment == Environment.OPENGL ? Convention.OPENGL : Convention.VULKAN,
                    outputs);
        } else {
            throw new UsageException("rendering needs both a vertex and a fragment shader");
        }
    }

    private int[] grid() {
        String[] counts = groups.split(",", -1);
        int[] grid = {1, 1, 1};
        for (int axis = 0; axis < counts.length; axis++) {
            if (axis >= grid.length
                    || !counts[axis].matches("\\d{1,5}")
                    || Integer.parseInt(counts[axis]) > MAX_GROUPS) {
                throw new UsageException("--groups takes one to three numbers up to " + MAX_GROUPS + ", as in 8,8,1");
            }
            grid[axis] = Integer.parseInt(counts[axis]);
        }
        return grid;
    }
}
