package shale.sim.core.image;

/**
 * How an image is filtered.
 *
 * @param mipmap the filter between levels
 * @param border the texel outside the image, with {@link Wrap#BORDER}
 * @param comparison how a shadow lookup compares its reference with a texel
 * @param bias added to every level of detail
 * @param maximumLevel the highest level to read; 0 turns mipmapping off
 */
public record Sampler(
        Filter magnification,
        Filter minification,
        Filter mipmap,
        Wrap wrap,
        Texel border,
        Comparison comparison,
        float bias,
        float maximumLevel) {

    /** The maximum level that clamps nothing. */
    public static final float ALL_LEVELS = 1000;

    /** Returns a sampler that uses one filter throughout, reads all levels and compares by less-or-equal. */
    public static Sampler of(Filter filter, Wrap wrap) {
        return new Sampler(filter, filter, filter, wrap, Texel.ZERO, Comparison.LESS_OR_EQUAL, 0, ALL_LEVELS);
    }

    public Sampler withMagnification(Filter filter) {
        return new Sampler(filter, minification, mipmap, wrap, border, comparison, bias, maximumLevel);
    }

    public Sampler withMinification(Filter inLevel, Filter betweenLevels, float lastLevel) {
        return new Sampler(magnification, inLevel, betweenLevels, wrap, border, comparison, bias, lastLevel);
    }

    public Sampler withWrap(Wrap mode, Texel outside) {
        return new Sampler(magnification, minification, mipmap, mode, outside, comparison, bias, maximumLevel);
    }

    public Sampler withBias(float levels) {
        return new Sampler(magnification, minification, mipmap, wrap, border, comparison, levels, maximumLevel);
    }

    /** Whether the nearest texel is taken, or the two nearest are blended. */
    public enum Filter {
        NEAREST,
        LINEAR
    }

    /** What lies outside the image. */
    public enum Wrap {
        REPEAT,
        MIRROR,
        EDGE,
        BORDER;

        /** Returns the texel index that stands for {@code index}, or -1 for the border. */
        int apply(int index, int size) {
            return switch (this) {
                case REPEAT -> Math.floorMod(index, size);
                case MIRROR -> Math.min(Math.floorMod(index, 2 * size), Math.floorMod(-1 - index, 2 * size));
                case EDGE -> Math.min(Math.max(index, 0), size - 1);
                case BORDER -> index >= 0 && index < size ? index : -1;
            };
        }
    }

    /** A test of a new value against a stored one. */
    public enum Comparison {
        NEVER,
        LESS,
        EQUAL,
        LESS_OR_EQUAL,
        GREATER,
        NOT_EQUAL,
        GREATER_OR_EQUAL,
        ALWAYS;

        /** Returns whether {@code value} passes. */
        public boolean holds(float value, float stored) {
            return switch (this) {
                case NEVER -> false;
                case LESS -> value < stored;
                case EQUAL -> value == stored;
                case LESS_OR_EQUAL -> value <= stored;
                case GREATER -> value > stored;
                case NOT_EQUAL -> value != stored;
                case GREATER_OR_EQUAL -> value >= stored;
                case ALWAYS -> true;
            };
        }
    }
}
