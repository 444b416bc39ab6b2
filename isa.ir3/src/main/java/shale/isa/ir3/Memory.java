package shale.isa.ir3;

import static shale.isa.ir3.Field.bit;
import static shale.isa.ir3.Field.bits;

/** The fields of category 6, memory, and 7, barriers. */
public final class Memory {
    /** How a descriptor is named. The ordinal is the encoding. */
    public enum Mode {
        IMM,
        UNIFORM,
        NONUNIFORM
    }

    public static final Field TYPE = bits(49, 51);

    /** The number of components of a global, local or private access, or of {@code stc}. */
    public static final Field COUNT = bits(24, 31);

    /** The address register of a load by address, and of a local or global atomic. */
    public static final Field LOAD_ADDRESS = bits(14, 21);

    /** Signed bytes. */
    public static final Field LOAD_OFFSET = bits(1, 13);

    public static final Field STORE_ADDRESS = bits(41, 48);
    public static final Field STORE_DATA = bits(1, 8);

    /** Signed bytes. */
    public static final Field STORE_OFFSET = bits(32, 39).continuedIn(bits(9, 13));

    /** For {@code ldg.a}, a register with an index of words; {@code stg.a} has it in the destination's place. */
    public static final Field LOAD_INDEX = bits(1, 8);

    /** The constant that {@code stc} writes, which is counted from a1.x if the flag is set. */
    public static final Field CONSTANT = bits(32, 39);

    public static final Field CONSTANT_FROM_A1 = bit(40);

    /** The data of a local or global atomic; the coordinates of an access by descriptor; the vector that {@code ldc} reads. */
    public static final Field OPERAND = bits(24, 31);

    /** For {@code ldc}: the operand is an immediate. */
    public static final Field IMMEDIATE_OPERAND = bit(23);

    /** The descriptor's index, or the register that holds it. The data of such an access is in the destination's place. */
    public static final Field DESCRIPTOR = bits(41, 48);

    public static final Field MODE = bits(6, 7);
    public static final Field BINDLESS = bit(8);

    /** The descriptor set. */
    public static final Field BASE = bits(1, 3);

    /** One less than the number of coordinates; for {@code ldc}, the first component. */
    public static final Field DIMENSIONS = bits(9, 10);

    public static final Field TYPED = bit(11);

    /** One less than the number of components of an access by descriptor. */
    public static final Field COMPONENTS = bits(12, 13);

    /** One less than the number of vectors that {@code ldc.k} uploads. */
    public static final Field UPLOAD_SIZE = bits(32, 39);

    /** What a barrier or fence orders. */
    public static final Field WRITES = bit(51);

    public static final Field READS = bit(52);
    public static final Field LOCAL = bit(53);
    public static final Field GLOBAL = bit(54);

    /** Bits 52 and 53 tell apart the forms that share an opcode. */
    static final Field OPCODE = bits(54, 58).continuedIn(bits(52, 53));

    static final Field DESCRIPTOR_OPCODE = bits(14, 19).continuedIn(bits(52, 53));
    static final Field BARRIER_OPCODE = bits(55, 58);

    private Memory() {}
}
