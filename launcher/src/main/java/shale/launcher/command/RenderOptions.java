package shale.launcher.command;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import shale.ir.api.Variable;
import shale.ir.api.compiler.UsageException;
import shale.launcher.io.OutputFiles;
import shale.launcher.io.UserPath;
import shale.launcher.run.LoadedProgram;
import shale.launcher.run.Mesh;
import shale.launcher.run.Pictures;
import shale.sim.core.Device;
import shale.sim.core.Vertex;
import shale.sim.core.image.Format;
import shale.sim.core.image.Image;
import shale.sim.core.image.Texel;
import shale.sim.core.raster.Convention;
import shale.sim.core.raster.DrawState;
import shale.sim.core.raster.Region;
import shale.sim.core.raster.Renderer;
import shale.sim.core.raster.Topology;

/** The options of one draw. */
final class RenderOptions {
    private static final int MAX_VERTICES = 100_000;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "PNG",
            description = "Where to write the rendered picture.")
    @Nullable
    UserPath picture;

    @Option(names = "--size", paramLabel = "WxH", description = "The picture's size; by default ${DEFAULT-VALUE}.")
    String size = "256x256";

    @Option(
            names = "--vertices",
            paramLabel = "FILE",
            description = "Draw the vertices in a text file, one a line, and not a rectangle that fills the picture.")
    @Nullable
    UserPath vertexFile;

    @Option(
            names = "--count",
            paramLabel = "N",
            converter = SourceCommand.Positive.class,
            description = "Without --vertices, how many to draw; by default 6, or 3 if the shader has no attributes.")
    @Nullable
    Integer count;

    @Option(
            names = "--topology",
            paramLabel = "KIND",
            description = "One of points, triangles (the default), triangle_strip and triangle_fan.")
    Topology topology = Topology.TRIANGLES;

    @Option(names = "--depth-test", description = "Keep only the nearest fragment of each pixel.")
    boolean testsDepth;

    void draw(LoadedProgram program, Device device, Convention convention, OutputFiles outputs) {
        if (picture == null) {
            throw new UsageException("say where to write the picture with -o FILE.png");
        }
        Image color = image(Format.RGBA8, Texel.of(0, 0, 0, 1));
        Image depth = testsDepth ? image(Format.R32F, Texel.of(1, 0, 0, 1)) : null;
        List<Vertex> vertices = vertices(program.attributes());
        Renderer renderer = program.renderer(device);
        renderer.shadeVertices(vertices);
        renderer.rasterize(topology, vertices, new DrawState(convention, color, depth, -1, List.of(Region.of(color))));
        outputs.add(picture, Pictures.png(color, convention == Convention.VULKAN));
    }

    private List<Vertex> vertices(List<Variable> attributes) {
        if (vertexFile != null) {
            return Mesh.parse(attributes, vertexFile.readText());
        }
        if (count != null && count > MAX_VERTICES) {
            throw new UsageException("--count is at most " + MAX_VERTICES);
        }
        return Mesh.fullScreen(attributes, count != null ? count : attributes.isEmpty() ? 3 : 6);
    }

    private Image image(Format format, Texel background) {
        Matcher sides = Pattern.compile("([1-9]\\d{0,4})x([1-9]\\d{0,4})").matcher(size);
        int width = sides.matches() ? Integer.parseInt(sides.group(1)) : 0;
        int height = width > 0 ? Integer.parseInt(sides.group(2)) : 0;
        if (width == 0 || Math.max(width, height) > Pictures.MAXIMUM_SIDE) {
            throw new UsageException("--size takes two numbers up to " + Pictures.MAXIMUM_SIDE + ", as in 640x480");
        }
        Image image = Image.plane(format, width, height);
        image.fill(0, background);
        return image;
    }
}
