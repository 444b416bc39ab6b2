package shale.isa.gcn;

/**
 * What the address of a sampling opcode holds. The order is: offsets, bias, reference, gradients, coordinates, then
 * level or clamp.
 */
public final class ImageAddress {
    private static final int GRADIENTS = 2;
    private static final int LEVEL = 4;
    private static final int BIAS = 5;
    private static final int BIAS_CLAMP = 6;
    private static final int LEVEL_ZERO = 7;

    private ImageAddress() {}

    public static boolean isSampled(Opcode opcode) {
        return opcode.format() == Format.MIMG && opcode.number() >= Opcode.IMAGE_SAMPLE.number();
    }

    public static boolean isGather(Opcode opcode) {
        return isSampled(opcode) && (opcode.number() & ~31) == Opcode.IMAGE_GATHER4.number();
    }

    public static boolean hasOffsets(Opcode opcode) {
        return isSampled(opcode) && (opcode.number() & 16) != 0;
    }

    public static boolean hasReference(Opcode opcode) {
        return isSampled(opcode) && (opcode.number() & 8) != 0;
    }

    public static boolean hasBias(Opcode opcode) {
        return mode(opcode) == BIAS || mode(opcode) == BIAS_CLAMP;
    }

    public static boolean hasGradients(Opcode opcode) {
        return (mode(opcode) & ~1) == GRADIENTS;
    }

    public static boolean hasLevel(Opcode opcode) {
        return mode(opcode) == LEVEL || opcode == Opcode.IMAGE_LOAD_MIP || opcode == Opcode.IMAGE_STORE_MIP;
    }

    public static boolean hasClamp(Opcode opcode) {
        return mode(opcode) == 1 || mode(opcode) == GRADIENTS + 1 || mode(opcode) == BIAS_CLAMP;
    }

    /** Whether the level comes from the differences between the coordinates in a quad. */
    public static boolean usesQuad(Opcode opcode) {
        return isSampled(opcode) && !hasGradients(opcode) && mode(opcode) != LEVEL && mode(opcode) != LEVEL_ZERO;
    }

    /** The number of address registers for a one-dimensional image, which is the least. */
    public static int shortest(Opcode opcode) {
        return 1
                + count(hasOffsets(opcode))
                + count(hasBias(opcode))
                + count(hasReference(opcode))
                + 2 * count(hasGradients(opcode))
                + count(hasLevel(opcode) || hasClamp(opcode));
    }

    private static int count(boolean present) {
        return present ? 1 : 0;
    }

    private static int mode(Opcode opcode) {
        return isSampled(opcode) ? opcode.number() & 7 : 0;
    }
}
