package shale.launcher.run;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import shale.ir.api.Placement;
import shale.ir.api.Shader;
import shale.ir.api.Space;
import shale.ir.api.Stage;
import shale.ir.api.Variable;
import shale.sim.core.Device;
import shale.sim.core.Executable;
import shale.sim.core.raster.Renderer;

/** The stages of one program, ready to run on one thread. Asking for a stage that it lacks is a caller's mistake. */
public record LoadedProgram(List<Shader> shaders, Map<Stage, Executable> executables) {
    public boolean has(Stage stage) {
        return executables.containsKey(stage);
    }

    /** Returns whether the program has both stages that a draw needs. */
    public boolean canDraw() {
        return has(Stage.VERTEX) && has(Stage.FRAGMENT);
    }

    public Shader shader(Stage stage) {
        return shaders.stream()
                .filter(shader -> shader.stage() == stage)
                .findFirst()
                .orElseThrow();
    }

    public Executable executable(Stage stage) {
        return Objects.requireNonNull(executables.get(stage));
    }

    /** Returns the variables of all stages in one space. One that two stages share is listed twice. */
    public List<Variable> variables(Space space) {
        return shaders.stream()
                .flatMap(shader -> shader.variables().stream())
                .filter(variable -> variable.space() == space)
                .toList();
    }

    /** Returns the inputs of the vertex stage. */
    public List<Variable> attributes() {
        return shader(Stage.VERTEX).variables().stream()
                .filter(variable -> variable.space() == Space.INPUT && variable.placement() instanceof Placement.Slot)
                .toList();
    }

    /** Returns how many descriptors a variable declares: none if it is no descriptor, or an unsized array of them. */
    public static int descriptors(Variable variable) {
        return variable.placement() instanceof Placement.Descriptor descriptor ? descriptor.count() : 0;
    }

    public Renderer renderer(Device device) {
        return new Renderer(device, executable(Stage.VERTEX), executable(Stage.FRAGMENT), shader(Stage.FRAGMENT));
    }
}
