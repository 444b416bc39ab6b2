package shale.sim.gcn.memory;

import java.util.function.IntUnaryOperator;
import shale.isa.gcn.abi.BufferFormat;
import shale.sim.core.Buffer;
import shale.sim.core.image.Texel;
import shale.sim.gcn.alu.Bits;
import shale.sim.gcn.alu.Precision;
import shale.sim.gcn.wave.Fault;

/** Converts the typed elements of a buffer to and from the 32-bit channels that a shader sees. */
public final class ElementFormat {
    /** The channels' widths from the lowest bit up, by data format. */
    private static final int[][] WIDTHS = {
        {},
        {8},
        {16},
        {8, 8},
        {32},
        {16, 16},
        {},
        {},
        {},
        {10, 10, 10, 2},
        {8, 8, 8, 8},
        {32, 32},
        {16, 16, 16, 16},
        {32, 32, 32},
        {32, 32, 32, 32},
        {}
    };

    private final int[] widths;
    private final int number;

    public ElementFormat(BufferFormat format) {
        widths = WIDTHS[format.data()];
        number = format.number();
        if (widths.length == 0) {
            throw new Fault("the buffer data format " + format.data() + " is not simulated");
        }
    }

    /** Reads an element. A missing channel is 0, or 1 if it is the fourth. */
    Texel read(Places places, int lane) {
        boolean integer = number == BufferFormat.UINT || number == BufferFormat.SINT;
        int[] channels = {0, 0, 0, integer ? 1 : Float.floatToRawIntBits(1)};
        for (int channel = 0, bit = 0; channel < widths.length; bit += widths[channel++]) {
            long bits = places.load(lane, bit / Byte.SIZE, span(bit, widths[channel])) >>> bit % Byte.SIZE;
            channels[channel] = decode(Bits.unsigned(bits, widths[channel]), widths[channel]);
        }
        return new Texel(channels[0], channels[1], channels[2], channels[3]);
    }

    /** Writes an element, with each channel rounded to the nearest value that it can hold. */
    public void write(Buffer buffer, long offset, IntUnaryOperator channels) {
        for (int channel = 0, bit = 0; channel < widths.length; bit += widths[channel++]) {
            int size = span(bit, widths[channel]);
            long at = offset + bit / Byte.SIZE;
            long field = Bits.unsigned(encode(channels.applyAsInt(channel), widths[channel]), widths[channel]);
            buffer.store(at, size, Bits.unsigned(buffer.load(at, size), bit % Byte.SIZE) | field << bit % Byte.SIZE);
        }
    }

    private static int span(int bit, int width) {
        return (bit % Byte.SIZE + width + Byte.SIZE - 1) / Byte.SIZE;
    }

    private int decode(long bits, int width) {
        long signed = Bits.signed(bits, width);
        return switch (number) {
            case BufferFormat.UINT -> (int) bits;
            case BufferFormat.SINT -> (int) signed;
            case BufferFormat.UNORM -> floatBits(bits / largest(width));
            case BufferFormat.SNORM -> floatBits(Math.max(signed / largest(width - 1), -1));
            case BufferFormat.USCALED -> floatBits((double) bits);
            case BufferFormat.SSCALED -> floatBits((double) signed);
            default -> width == Integer.SIZE ? (int) bits : floatBits(Precision.HALF.value(bits));
        };
    }

    private long encode(int bits, int width) {
        double value = Float.intBitsToFloat(bits);
        return switch (number) {
            case BufferFormat.UINT, BufferFormat.SINT -> bits;
            case BufferFormat.UNORM -> Math.round(Math.min(Math.max(value, 0), 1) * largest(width));
            case BufferFormat.SNORM -> Math.round(Math.min(Math.max(value, -1), 1) * largest(width - 1));
            case BufferFormat.USCALED, BufferFormat.SSCALED -> Math.round(value);
            default -> width == Integer.SIZE ? bits : Precision.HALF.bits(Precision.HALF.round(value, false));
        };
    }

    private static double largest(int width) {
        return (double) ((1L << width) - 1);
    }

    private static int floatBits(double value) {
        return Float.floatToRawIntBits((float) value);
    }
}
