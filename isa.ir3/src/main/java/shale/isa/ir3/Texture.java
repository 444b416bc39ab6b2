package shale.isa.ir3;

import static shale.isa.ir3.Field.bit;
import static shale.isa.ir3.Field.bits;

/** The fields of category 5: textures, derivatives and exchanges between lanes. */
public final class Texture {
    /** How an instruction with {@link #EXTENDED} set names its descriptors. The ordinal is the encoding. */
    public enum Mode {
        UNIFORM,
        BINDLESS_A1_UNIFORM,
        BINDLESS_NONUNIFORM,
        BINDLESS_A1_NONUNIFORM,
        NONUNIFORM,
        BINDLESS_UNIFORM,
        BINDLESS_IMMEDIATE,
        BINDLESS_A1_IMMEDIATE;

        /** Whether {@link #INDICES} names registers that hold the indices. */
        public boolean isIndirect() {
            return compareTo(BINDLESS_IMMEDIATE) < 0;
        }

        public boolean isBindless() {
            return this != UNIFORM && this != NONUNIFORM;
        }

        public boolean isNonUniform() {
            return this == NONUNIFORM || this == BINDLESS_NONUNIFORM || this == BINDLESS_A1_NONUNIFORM;
        }

        /** Whether a1.x holds the sampler's set and, if the mode is immediate, the texture's index above it. */
        public boolean usesA1() {
            return this == BINDLESS_A1_UNIFORM || this == BINDLESS_A1_NONUNIFORM || this == BINDLESS_A1_IMMEDIATE;
        }
    }

    /** The sources are full registers. */
    public static final Field FULL = bit(0);

    public static final Field COORDINATES = bits(1, 8);

    /** The offsets, then the level or bias. */
    public static final Field EXTRAS = bits(9, 16);

    public static final Field WRITE_MASK = bits(40, 43);
    public static final Field TYPE = bits(44, 46);
    public static final Field THREE_DIMENSIONS = bit(48);
    public static final Field ARRAY = bit(49);
    public static final Field SHADOW = bit(50);
    public static final Field OFFSET = bit(52);
    public static final Field PROJECTIVE = bit(53);

    /** The descriptors are named as {@link #MODE} says, not by {@link #SAMPLER} and {@link #BOUND_TEXTURE}. */
    public static final Field EXTENDED = bit(51);

    public static final Field MODE = bits(29, 31);

    /** The descriptor set. */
    public static final Field BASE = bit(47).continuedIn(bits(19, 20));

    /** A register in the indirect modes; the sampler where a1.x has the texture. */
    public static final Field INDICES = bits(21, 28);

    public static final Field SAMPLER = bits(21, 24);
    public static final Field TEXTURE = bits(25, 28);
    public static final Field BOUND_TEXTURE = bits(25, 31);

    /** For {@code brcst.active}: clusters have {@code 2 << n} lanes. Quad shuffles keep their kind here. */
    public static final Field CLUSTER = bits(19, 20);

    static final Field OPCODE = bits(54, 58);

    private Texture() {}
}
