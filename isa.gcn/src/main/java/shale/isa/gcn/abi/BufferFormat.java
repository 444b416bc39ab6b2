package shale.isa.gcn.abi;

/**
 * A typed element of a buffer, in the hardware's numbers.
 *
 * @param data the channels' sizes: 1 is 8; 2 is 16; 3 is 8_8; 4 is 32; 5 is 16_16; 9 is 2_10_10_10; 10 is 8_8_8_8; 11
 *     is 32_32; 12 is 16_16_16_16; 13 is 32_32_32; 14 is 32_32_32_32
 * @param number how their bits are read
 */
public record BufferFormat(int data, int number) {
    public static final int DATA_32 = 4;

    public static final int UNORM = 0;
    public static final int SNORM = 1;
    public static final int USCALED = 2;
    public static final int SSCALED = 3;
    public static final int UINT = 4;
    public static final int SINT = 5;
    public static final int FLOAT = 7;

    private static final int[] DATA_BY_WORDS = {DATA_32, 11, 13, 14};

    /** The format of one to four 32-bit channels. */
    public static BufferFormat words(int count, int number) {
        return new BufferFormat(DATA_BY_WORDS[count - 1], number);
    }
}
