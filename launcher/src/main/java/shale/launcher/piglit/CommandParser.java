package shale.launcher.piglit;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import shale.sim.core.Vertex;
import shale.sim.core.image.Image;
import shale.sim.core.image.Shape;
import shale.sim.core.image.Texel;
import shale.sim.core.raster.Region;
import shale.sim.core.raster.Topology;

/** Reads the commands of piglit's {@code shader_runner}. One that is not known skips the test. */
final class CommandParser {
    private static final int MAXIMUM_VERTICES = 1 << 20;
    private static final int MAXIMUM_BUFFER_BYTES = 1 << 26;

    private final Words words;

    private CommandParser(Words words) {
        this.words = words;
    }

    static Command parse(Words words) {
        CommandParser parser = new CommandParser(words);
        return switch (words.word()) {
            case "link" -> parser.link();
            case "clear" -> parser.clear();
            case "draw" -> parser.draw();
            case "compute" -> parser.compute();
            case "probe" -> words.accept("ssbo") ? parser.probeBuffer() : parser.probe();
            case "relative" -> parser.relativeProbe();
            case "tolerance" -> parser.tolerance();
            case "uniform" -> parser.uniform();
            case "ubo" -> parser.blockIndex();
            case "ssbo" -> parser.storageBuffer();
            case "ortho" -> parser.ortho();
            case "enable" -> parser.enable(true);
            case "disable" -> parser.enable(false);
            case "texture" -> parser.texture();
            case "texparameter" -> parser.textureParameter();
            case "image" -> parser.image();
            case "fb" -> parser.framebuffer();
            case "memory" -> parser.barrier();
            default -> throw parser.unsupported();
        };
    }

    private Command link() {
        boolean succeeds = words.accept("success");
        if (!succeeds) {
            expect("error");
        }
        return new Command.Link(succeeds);
    }

    private Command clear() {
        if (words.accept("color")) {
            Texel color = color();
            return other(state -> state.framebuffer().setClearColor(color));
        }
        if (words.accept("depth")) {
            float depth = words.number();
            return other(state -> state.framebuffer().setClearDepth(depth));
        }
        return new Command.Clear();
    }

    private Command draw() {
        if (words.accept("arrays")) {
            Topology topology = topology();
            int first = words.natural(MAXIMUM_VERTICES);
            int count = words.natural(MAXIMUM_VERTICES);
            return new Command.Draw(topology, state -> state.attributes().fromTable(first, count));
        }
        expect("rect");
        boolean inPixels = words.accept("ortho");
        boolean textured = words.accept("tex");
        float[] position = words.numbers(4);
        float[] texture = textured ? words.numbers(4) : new float[4];
        return new Command.Draw(Topology.TRIANGLE_STRIP, state -> rectangle(state, position, inPixels, texture));
    }

    private static List<Vertex> rectangle(TestState state, float[] given, boolean inPixels, float[] texture) {
        Image target = state.framebuffer().color();
        float across = 2f / target.width(0);
        float up = 2f / target.height(0);
        float[] scaled = {given[0] * across - 1, given[1] * up - 1, given[2] * across, given[3] * up};
        return state.attributes().rectangle(inPixels ? scaled : given, texture);
    }

    private Topology topology() {
        return switch (words.word()) {
            case "GL_POINTS" -> Topology.POINTS;
            case "GL_TRIANGLES" -> Topology.TRIANGLES;
            case "GL_TRIANGLE_STRIP" -> Topology.TRIANGLE_STRIP;
            case "GL_TRIANGLE_FAN" -> Topology.TRIANGLE_FAN;
            default -> throw unsupported();
        };
    }

    private Command compute() {
        int x = words.natural(Integer.MAX_VALUE);
        int y = words.natural(Integer.MAX_VALUE);
        int z = words.natural(Integer.MAX_VALUE);
        return other(state -> state.dispatch(x, y, z));
    }

    private Command probe() {
        boolean all = words.accept("all");
        boolean rectangle = words.accept("rect");
        int channels = channels();
        if (all) {
            return probe(Region::of, channels);
        }
        int x = words.integer();
        int y = words.integer();
        return probe(
                rectangle ? Area.pixels(x, y, words.integer(), words.integer()) : Area.pixels(x, y, 1, 1), channels);
    }

    private Command relativeProbe() {
        expect("probe");
        boolean rectangle = words.accept("rect");
        int channels = channels();
        float x = words.number();
        float y = words.number();
        return probe(
                rectangle ? Area.relativeRectangle(x, y, words.number(), words.number()) : Area.relativePixel(x, y),
                channels);
    }

    private int channels() {
        if (words.accept("rgb")) {
            return 3;
        }
        expect("rgba");
        return 4;
    }

    private Command probe(Area area, int channels) {
        List<Float> color = new ArrayList<>();
        for (float channel : words.numbers(channels)) {
            color.add(channel);
        }
        return new Command.Probe(area, color);
    }

    private Command probeBuffer() {
        ValueType type = ValueType.parse(words.word());
        int index = words.integer();
        int offset = words.integer();
        String relation = words.word();
        long[] expected = type.bits(words.rest());
        return other(state -> state.storage().probe(index, offset, type, relation, expected));
    }

    private Command tolerance() {
        Texel tolerance = color();
        return other(state -> state.framebuffer().setTolerance(tolerance));
    }

    private Command uniform() {
        // The shader's own declaration says how to read the values, so the type that comes first adds nothing.
        words.word();
        String name = words.word();
        List<String> values = words.rest();
        return other(state -> state.setUniform(name, values));
    }

    private Command blockIndex() {
        expect("array", "index");
        int element = words.integer();
        return other(state -> state.selectBlockElement(element));
    }

    private Command storageBuffer() {
        int index = words.integer();
        if (!words.accept("subdata")) {
            int size = words.natural(MAXIMUM_BUFFER_BYTES);
            return other(state -> state.storage().create(index, size));
        }
        ValueType type = ValueType.parse(words.word());
        int offset = words.integer();
        long[] values = type.bits(words.rest());
        return other(state -> state.storage().write(index, offset, type, values));
    }

    private Command ortho() {
        if (words.hasNext()) {
            float[] sides = words.numbers(4);
            return other(state -> state.project(sides[0], sides[1], sides[2], sides[3]));
        }
        return other(state -> {
            Image target = state.framebuffer().color();
            state.project(0, target.width(0), 0, target.height(0));
        });
    }

    private Command enable(boolean on) {
        String capability = words.word();
        if (capability.equals("GL_DEPTH_TEST")) {
            return other(state -> state.framebuffer().testDepth(on));
        }
        if (!capability.matches("GL_CLIP_(PLANE|DISTANCE)[0-7]")) {
            throw unsupported();
        }
        int plane = capability.charAt(capability.length() - 1) - '0';
        return other(state -> state.framebuffer().enableClipPlane(plane, on));
    }

    private Command texture() {
        String pattern = words.word();
        boolean line = words.accept("1D");
        boolean volume = words.accept("3D");
        int unit = words.integer();
        Texture texture = switch (pattern) {
            case "rgbw" ->
                line || volume
                        ? Texture.oneOfEachColor(volume ? Shape.VOLUME : Shape.LINE)
                        : Texture.quadrants(words.side(), words.side(), words.rest());
            case "miptree" -> Texture.coloredLevels();
            case "checkerboard" -> checkerboard();
            default -> throw unsupported();
        };
        return other(state -> state.textures().put(unit, texture));
    }

    private Texture checkerboard() {
        expect("0");
        return Texture.checkerboard(words.side(), words.side(), color(), color());
    }

    private Command textureParameter() {
        if (!words.accept("1D") && !words.accept("2D")) {
            expect("3D");
        }
        String name = words.word();
        String value = words.word();
        return other(state -> state.textures().setParameter(name, value));
    }

    private Command image() {
        expect("texture");
        int unit = words.integer();
        return other(state -> state.textures().bindImage(unit));
    }

    private Command framebuffer() {
        expect("tex", "2d");
        return new Command.TargetTexture(words.integer());
    }

    /** Every write is visible as soon as it is made. */
    private Command barrier() {
        expect("barrier");
        return other(state -> {});
    }

    private Texel color() {
        return Texel.of(words.number(), words.number(), words.number(), words.number());
    }

    private static Command other(Consumer<TestState> action) {
        return new Command.Other(action);
    }

    private void expect(String... expected) {
        if (!words.accept(expected)) {
            throw unsupported();
        }
    }

    private TestStop unsupported() {
        return TestStop.skip("the command '" + words + "' is not supported");
    }
}
