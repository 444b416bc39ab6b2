package shale.sim.core.image;

/** Four channels as a shader sees them: 32-bit floats or integers, by their bits. */
public record Texel(int red, int green, int blue, int alpha) {
    /** What an access outside an image reads. */
    public static final Texel ZERO = new Texel(0, 0, 0, 0);

    /** Returns the texel with these float channels. */
    public static Texel of(float red, float green, float blue, float alpha) {
        return new Texel(
                Float.floatToRawIntBits(red),
                Float.floatToRawIntBits(green),
                Float.floatToRawIntBits(blue),
                Float.floatToRawIntBits(alpha));
    }

    /** Returns the bits of channel 0 to 3. */
    public int bits(int channel) {
        return switch (channel) {
            case 0 -> red;
            case 1 -> green;
            case 2 -> blue;
            default -> alpha;
        };
    }

    /** Returns channel 0 to 3 as a float. */
    public float value(int channel) {
        return Float.intBitsToFloat(bits(channel));
    }

    /** Returns the linear blend that is this texel at weight 0 and {@code other} at weight 1. */
    Texel blend(Texel other, float weight) {
        if (weight == 0) {
            return this;
        }
        return of(blend(other, weight, 0), blend(other, weight, 1), blend(other, weight, 2), blend(other, weight, 3));
    }

    private float blend(Texel other, float weight, int channel) {
        return value(channel) + (other.value(channel) - value(channel)) * weight;
    }
}
