package shale.isa.ir3;

import static shale.isa.ir3.Field.bit;
import static shale.isa.ir3.Field.bits;

/** The fields of category 0, flow control. */
public final class Flow {
    /** The signed distance to the target, in instructions, from this one. */
    public static final Field OFFSET = bits(0, 31);

    public static final Field REPEAT = bits(40, 42);

    /** (eq): helper lanes end here. */
    public static final Field END_HELPERS = bit(48);

    public static final Field INVERT = bit(52);
    public static final Field PREDICATE = bits(53, 54);
    public static final Field SECOND_INVERT = bit(45);
    public static final Field SECOND_PREDICATE = bits(46, 47);

    /** For {@code getlast}: clusters have {@code 2 << n} lanes. */
    public static final Field CLUSTER = bits(52, 54);

    static final Field OPCODE = bits(55, 58).continuedIn(bit(49));
    static final Field BRANCH_KIND = bits(37, 39);

    private Flow() {}
}
