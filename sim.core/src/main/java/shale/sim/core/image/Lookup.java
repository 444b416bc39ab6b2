package shale.sim.core.image;

import shale.sim.core.image.Sampler.Filter;

/**
 * One filtered read of an image, by Vulkan's rules. Cubes are always seamless.
 *
 * <pre>{@code
 * new Lookup(image, sampler, at).offset(offset).compare(reference).sample(levelOfDetail + bias)
 * }</pre>
 */
public final class Lookup {
    private final Image image;
    private final Sampler sampler;
    private final Coordinates at;
    private Offset offset = Offset.NONE;
    private boolean compares;
    private float reference;

    public Lookup(Image image, Sampler sampler, Coordinates at) {
        this.image = image;
        this.sampler = sampler;
        this.at = at;
    }

    /** Moves the lookup by whole texels. */
    public Lookup offset(Offset texels) {
        offset = texels;
        return this;
    }

    /** Makes this a shadow lookup: each texel reads as 1 in every channel if it passes, and as 0 if not. */
    public Lookup compare(float depth) {
        compares = true;
        reference = depth;
        return this;
    }

    /** Returns the filtered texel at a level of detail, which includes the shader's bias but not the sampler's. */
    public Texel sample(float levelOfDetail) {
        Filter filter = levelOfDetail + sampler.bias() > 0 ? sampler.minification() : sampler.magnification();
        float level = level(levelOfDetail);
        int lower = (int) level;
        Texel texel = filter(lower, filter);
        return level == lower ? texel : texel.blend(filter(lower + 1, filter), level - lower);
    }

    /** Returns the level that {@link #sample} reads, with a fraction if it blends two: a level query's first figure. */
    public float level(float levelOfDetail) {
        float biased = levelOfDetail + sampler.bias();
        float level = biased > 0 ? Math.min(biased, Math.min(sampler.maximumLevel(), image.levels() - 1)) : 0;
        return blends(sampler.mipmap()) ? level : (float) Math.ceil(level + 0.5f) - 1;
    }

    /** Returns one channel of each of the four texels that a linear filter of the first level would blend. */
    public Texel gather(int channel) {
        int x = floor(at.u() * image.width(0) - 0.5f) + offset.x();
        int y = floor(at.v() * image.height(0) - 0.5f) + offset.y();
        return new Texel(
                texel(x, y + 1, 0, 0).bits(channel),
                texel(x + 1, y + 1, 0, 0).bits(channel),
                texel(x + 1, y, 0, 0).bits(channel),
                texel(x, y, 0, 0).bits(channel));
    }

    private boolean blends(Filter filter) {
        return filter == Filter.LINEAR && !image.format().isInteger();
    }

    private Texel filter(int level, Filter filter) {
        float shift = blends(filter) ? 0.5f : 0;
        float u = at.u() * image.width(level) - shift + offset.x();
        float v = image.shape().axes() > 1 ? at.v() * image.height(level) - shift + offset.y() : 0;
        float w = image.shape().axes() > 2 ? at.w() * image.slices(level) - shift + offset.z() : 0;
        if (blends(filter)) {
            Texel near = bilinear(u, v, floor(w), level);
            return fraction(w) == 0 ? near : near.blend(bilinear(u, v, floor(w) + 1, level), fraction(w));
        }
        if (image.shape() == Shape.CUBE) {
            return test(onFace(floor(u), floor(v), at.face(), level));
        }
        return texel(floor(u), floor(v), floor(w), level);
    }

    private Texel bilinear(float u, float v, int z, int level) {
        int x = floor(u);
        int y = floor(v);
        Texel lower = texel(x, y, z, level).blend(texel(x + 1, y, z, level), fraction(u));
        Texel upper = texel(x, y + 1, z, level).blend(texel(x + 1, y + 1, z, level), fraction(u));
        return lower.blend(upper, fraction(v));
    }

    private Texel texel(int x, int y, int z, int level) {
        return image.shape() == Shape.CUBE ? seamless(x, y, level) : test(wrapped(x, y, z, level));
    }

    private Texel wrapped(int x, int y, int z, int level) {
        int axes = image.shape().axes();
        int column = sampler.wrap().apply(x, image.width(level));
        int row = axes > 1 ? sampler.wrap().apply(y, image.height(level)) : 0;
        int slice = axes > 2 ? sampler.wrap().apply(z, image.slices(level)) : layer();
        return (column | row | slice) < 0 ? sampler.border() : image.read(column, row, slice, level, 0);
    }

    private Texel seamless(int x, int y, int level) {
        int size = image.width(level);
        int column = Sampler.Wrap.EDGE.apply(x, size);
        int row = Sampler.Wrap.EDGE.apply(y, size);
        if (column == x && row == y) {
            return test(onFace(x, y, at.face(), level));
        }
        if (column != x && row != y) {
            // No texel lies past a corner: the three that meet there are averaged.
            Texel sides = seamless(x, row, level).blend(seamless(column, y, level), 0.5f);
            return sides.blend(seamless(column, row, level), 1 / 3f);
        }
        Coordinates across = CubeMap.acrossEdge(new Coordinates((x + 0.5f) / size, (y + 0.5f) / size, at.face(), 0));
        return test(onFace(floor(across.u() * size), floor(across.v() * size), across.face(), level));
    }

    private Texel onFace(int x, int y, int face, int level) {
        int size = image.width(level);
        int slice = layer() * CubeMap.FACES + face;
        return image.read(Sampler.Wrap.EDGE.apply(x, size), Sampler.Wrap.EDGE.apply(y, size), slice, level, 0);
    }

    private int layer() {
        return Sampler.Wrap.EDGE.apply((int) Math.rint(at.layer()), image.depthOrLayers(0));
    }

    private Texel test(Texel texel) {
        if (!compares) {
            return texel;
        }
        float passed = sampler.comparison().holds(reference, texel.value(0)) ? 1 : 0;
        return Texel.of(passed, passed, passed, passed);
    }

    private static int floor(float position) {
        return (int) Math.floor(position);
    }

    private static float fraction(float position) {
        return Float.isFinite(position) ? position - (float) Math.floor(position) : 0;
    }
}
