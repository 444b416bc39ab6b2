package shale.launcher.piglit;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import shale.sim.core.Vertex;
import shale.sim.core.raster.Topology;

/** One line of a {@code [test]} section. A kind has its own type only if a look ahead through the script needs it. */
sealed interface Command {
    /** Asserts that the program links, or that it does not. */
    record Link(boolean succeeds) implements Command {}

    /** Overwrites the whole framebuffer. */
    record Clear() implements Command {}

    /** Draws to a texture from here on, where a later shader may read any pixel. */
    record TargetTexture(int unit) implements Command {}

    /** Checks the colour of some pixels of the framebuffer, in as many channels as are given. */
    record Probe(Area area, List<Float> color) implements Command {}

    /** Runs the vertex and fragment stages. */
    record Draw(Topology topology, Function<TestState, List<Vertex>> vertices) implements Command {}

    /** Anything else. */
    record Other(Consumer<TestState> action) implements Command {}
}
