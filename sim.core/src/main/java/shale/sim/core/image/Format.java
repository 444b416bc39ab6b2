package shale.sim.core.image;

/**
 * What an image can hold. Images keep texels in the form that shaders read, so a format is only a rule for what a
 * write loses.
 */
public enum Format {
    RGBA8(Encoding.NORMALIZED_8, 4),
    RGBA32F(Encoding.FLOAT, 4),
    RG32F(Encoding.FLOAT, 2),
    R32F(Encoding.FLOAT, 1),
    /** Signed or unsigned: the bits are the same. */
    RGBA32I(Encoding.INTEGER, 4),
    RG32I(Encoding.INTEGER, 2),
    R32I(Encoding.INTEGER, 1);

    private enum Encoding {
        NORMALIZED_8,
        FLOAT,
        INTEGER
    }

    private final Encoding encoding;
    private final int channels;

    Format(Encoding encoding, int channels) {
        this.encoding = encoding;
        this.channels = channels;
    }

    /** Returns the format with one, two or four 32-bit channels. */
    public static Format of(boolean integer, int channels) {
        return switch (channels) {
            case 1 -> integer ? R32I : R32F;
            case 2 -> integer ? RG32I : RG32F;
            default -> integer ? RGBA32I : RGBA32F;
        };
    }

    /** Returns whether the channels are integers, which are never filtered. */
    public boolean isInteger() {
        return encoding == Encoding.INTEGER;
    }

    /** Returns the bits that reading {@code channel} gives after {@code bits} were written to it. */
    int stored(int channel, int bits) {
        if (channel >= channels) {
            int one = isInteger() ? 1 : Float.floatToRawIntBits(1);
            return channel == 3 ? one : 0;
        }
        if (encoding != Encoding.NORMALIZED_8) {
            return bits;
        }
        int level = Math.round(Math.min(Math.max(Float.intBitsToFloat(bits), 0), 1) * 255);
        return Float.floatToRawIntBits(level / 255f);
    }
}
