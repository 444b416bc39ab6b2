package shale.launcher.piglit;

import java.util.List;
import shale.sim.core.image.Format;
import shale.sim.core.image.Image;
import shale.sim.core.image.Sampler;
import shale.sim.core.image.Sampler.Filter;
import shale.sim.core.image.Sampler.Wrap;
import shale.sim.core.image.Shape;
import shale.sim.core.image.Texel;

/** An OpenGL texture object, in one of piglit's stock patterns. */
record Texture(Image image, Sampler sampler) {
    private static final Sampler NEAREST = Sampler.of(Filter.NEAREST, Wrap.EDGE);

    /** Red, green, blue, white, yellow, magenta, cyan and black. */
    private static final List<Texel> COLORS = List.of(
            Texel.of(1, 0, 0, 1),
            Texel.of(0, 1, 0, 1),
            Texel.of(0, 0, 1, 1),
            Texel.of(1, 1, 1, 1),
            Texel.of(1, 1, 0, 1),
            Texel.of(1, 0, 1, 1),
            Texel.of(0, 1, 1, 1),
            Texel.of(0, 0, 0, 1));

    /** Returns what a unit with no texture samples as. */
    static Texture black() {
        return new Texture(paint(Image.plane(Format.RGBA8, 1, 1), COLORS.subList(4, 8)), NEAREST);
    }

    /** Returns red, green, blue and white quarters, in the format that the words name, if they name one. */
    static Texture quadrants(int width, int height, List<String> format) {
        Image image = Image.plane(format.isEmpty() ? Format.RGBA8 : format(format.get(0)), width, height);
        return new Texture(paint(image, COLORS), NEAREST);
    }

    static Texture checkerboard(int width, int height, Texel even, Texel odd) {
        Image image = paint(Image.plane(Format.RGBA8, width, height), List.of(even, odd, odd, even));
        return new Texture(image, NEAREST.withWrap(Wrap.BORDER, COLORS.get(0)));
    }

    /** Returns a line of four texels or a volume of eight, each of another colour. */
    static Texture oneOfEachColor(Shape shape) {
        int across = shape == Shape.LINE ? 4 : 2;
        int other = 4 / across;
        Image image = new Image(shape, Format.RGBA8, across, other, other, 1, 1);
        for (int texel = 0; texel < across * other * other; texel++) {
            image.write(texel % across, texel / across % other, texel / 4, 0, 0, COLORS.get(texel));
        }
        return new Texture(image, NEAREST);
    }

    /** Returns four levels that are red, green, blue and white. */
    static Texture coloredLevels() {
        Image image = new Image(Shape.PLANE, Format.RGBA8, 8, 8, 1, 4, 1);
        for (int level = 0; level < image.levels(); level++) {
            image.fill(level, COLORS.get(level));
        }
        return new Texture(image, NEAREST);
    }

    /** Returns the same image with one parameter of its sampler changed. */
    Texture with(String parameter, String value) {
        Sampler changed = switch (parameter) {
            case "mag" -> sampler.withMagnification(filter(value));
            case "min" -> minification(value);
            case "lod_bias" -> sampler.withBias(new Words(0, value).number());
            default -> throw TestStop.skip("the texture parameter '" + parameter + "' is not supported");
        };
        return new Texture(image, changed);
    }

    private Sampler minification(String value) {
        String[] filters = value.split("_mipmap_", 2);
        return filters.length == 1
                ? sampler.withMinification(filter(value), Filter.NEAREST, 0)
                : sampler.withMinification(filter(filters[0]), filter(filters[1]), Sampler.ALL_LEVELS);
    }

    private static Filter filter(String name) {
        return switch (name) {
            case "nearest" -> Filter.NEAREST;
            case "linear" -> Filter.LINEAR;
            default -> throw TestStop.fail("'" + name + "' is not a filter");
        };
    }

    /** The stock colours are exact in any format, so one that can only be sampled stands for those like it. */
    private static Format format(String name) {
        return switch (name) {
            case "GL_RGBA", "GL_RGBA8", "GL_COMPRESSED_RGBA" -> Format.RGBA8;
            case "GL_RGBA32F", "GL_R11F_G11F_B10F" -> Format.RGBA32F;
            case "GL_R32F" -> Format.R32F;
            default -> throw TestStop.skip("the texture format " + name + " is not supported");
        };
    }

    private static Image paint(Image image, List<Texel> quarters) {
        int middle = image.width(0) / 2;
        for (int y = 0; y < image.height(0); y++) {
            int left = y < image.height(0) / 2 ? 0 : 2;
            image.fillRow(0, middle, y, quarters.get(left));
            image.fillRow(middle, image.width(0), y, quarters.get(left + 1));
        }
        return image;
    }
}
