package shale.ir.api.opcode;

/** A shader's float mode for each size. */
public record FloatModes(FloatMode half, FloatMode single, FloatMode wide) {
    public static final FloatModes DEFAULT = new FloatModes(FloatMode.DEFAULT, FloatMode.DEFAULT, FloatMode.DEFAULT);

    public FloatMode of(int bitSize) {
        return bitSize == 16 ? half : bitSize == 64 ? wide : single;
    }

    public FloatModes with(int bitSize, FloatMode mode) {
        return new FloatModes(bitSize == 16 ? mode : half, bitSize == 32 ? mode : single, bitSize == 64 ? mode : wide);
    }
}
