package shale.sim.core.image;

import java.util.function.IntUnaryOperator;

/**
 * Texels in levels. A texel's place is x, y and a slice: z in a volume, {@code 6 * layer + face} in a cube, and
 * otherwise the layer. Reads outside the image give zero and writes there are dropped, as with robust access.
 */
public final class Image {
    private static final int CHANNELS = 4;

    private final Shape shape;
    private final Format format;
    private final int width;
    private final int height;
    private final int slices;
    private final int samples;
    private final int[][] levels;

    /** Creates an image of zeros. */
    public Image(Shape shape, Format format, int width, int height, int slices, int levels, int samples) {
        this.shape = shape;
        this.format = format;
        this.width = width;
        this.height = height;
        this.slices = slices;
        this.samples = samples;
        this.levels = new int[levels][];
        for (int level = 0; level < levels; level++) {
            this.levels[level] = new int[width(level) * height(level) * slices(level) * samples * CHANNELS];
        }
    }

    /** Creates a two-dimensional image of one level, layer and sample. */
    public static Image plane(Format format, int width, int height) {
        return new Image(Shape.PLANE, format, width, height, 1, 1, 1);
    }

    public Shape shape() {
        return shape;
    }

    public Format format() {
        return format;
    }

    public int width(int level) {
        return shrink(width, level);
    }

    public int height(int level) {
        return shrink(height, level);
    }

    /** Returns the depth of a volume, the faces of a cube image, or the layers of any other. */
    public int slices(int level) {
        return shape == Shape.VOLUME ? shrink(slices, level) : slices;
    }

    /** Returns the third figure of a size query: the depth of a volume, or the number of cubes or layers. */
    public int depthOrLayers(int level) {
        return shape == Shape.CUBE ? slices / CubeMap.FACES : slices(level);
    }

    public int levels() {
        return levels.length;
    }

    public int samples() {
        return samples;
    }

    /** Reads one texel, unfiltered. */
    public Texel read(int x, int y, int slice, int level, int sample) {
        int index = index(x, y, slice, level, sample);
        if (index < 0) {
            return Texel.ZERO;
        }
        int[] texels = levels[level];
        return new Texel(texels[index], texels[index + 1], texels[index + 2], texels[index + 3]);
    }

    /** Writes one texel, rounded to the format. */
    public void write(int x, int y, int slice, int level, int sample, Texel texel) {
        int index = index(x, y, slice, level, sample);
        for (int channel = 0; index >= 0 && channel < CHANNELS; channel++) {
            levels[level][index + channel] = format.stored(channel, texel.bits(channel));
        }
    }

    /** Performs an atomic operation on a texel's first channel, and returns the bits that it held before. */
    public int update(int x, int y, int slice, int sample, IntUnaryOperator operation) {
        int index = index(x, y, slice, 0, sample);
        if (index < 0) {
            return 0;
        }
        int before = levels[0][index];
        levels[0][index] = operation.applyAsInt(before);
        return before;
    }

    /** Writes one value to a whole level. */
    public void fill(int level, Texel texel) {
        write(0, 0, 0, level, 0, texel);
        repeatFirst(levels[level], 0, levels[level].length);
    }

    /** Writes one value to the texels from {@code start} up to {@code end} in a row of the first level and slice. */
    public void fillRow(int start, int end, int y, Texel texel) {
        if (start < end) {
            write(start, y, 0, 0, 0, texel);
            repeatFirst(levels[0], index(start, y, 0, 0, 0), (end - start) * samples * CHANNELS);
        }
    }

    private static void repeatFirst(int[] texels, int first, int length) {
        for (int done = CHANNELS; done < length; done *= 2) {
            System.arraycopy(texels, first, texels, first + done, Math.min(done, length - done));
        }
    }

    /** Returns the level of detail, before bias and clamping, for the coordinates' change per pixel in x and in y. */
    public float levelOfDetail(Gradient alongX, Gradient alongY) {
        return (float) (Math.log(Math.max(squaredTexels(alongX), squaredTexels(alongY))) / Math.log(4));
    }

    /** Returns the implicit level of detail of a quad, from the coordinates of three of its pixels. */
    public float levelOfDetail(Coordinates first, Coordinates nextInX, Coordinates nextInY) {
        return levelOfDetail(difference(first, nextInX), difference(first, nextInY));
    }

    private Gradient difference(Coordinates from, Coordinates to) {
        Coordinates other = shape == Shape.CUBE ? CubeMap.ontoFace(to, from.face()) : to;
        return new Gradient(other.u() - from.u(), other.v() - from.v(), other.w() - from.w());
    }

    private double squaredTexels(Gradient gradient) {
        double u = (double) gradient.u() * width;
        double v = shape.axes() > 1 ? (double) gradient.v() * height : 0;
        double w = shape.axes() > 2 ? (double) gradient.w() * slices : 0;
        return u * u + v * v + w * w;
    }

    private int index(int x, int y, int slice, int level, int sample) {
        boolean inside = within(level, levels.length)
                && within(x, width(level))
                && within(y, height(level))
                && within(slice, slices(level))
                && within(sample, samples);
        return inside ? (((slice * height(level) + y) * width(level) + x) * samples + sample) * CHANNELS : -1;
    }

    private static boolean within(int index, int size) {
        return index >= 0 && index < size;
    }

    private static int shrink(int size, int level) {
        return Math.max(size >> level, 1);
    }
}
