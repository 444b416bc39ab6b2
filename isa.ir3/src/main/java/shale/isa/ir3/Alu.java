package shale.isa.ir3;

import static shale.isa.ir3.Field.bit;
import static shale.isa.ir3.Field.bits;

import java.util.List;

/** The fields of categories 2 and 3, arithmetic, and 4, special functions. */
public final class Alu {
    /** The comparisons of {@code cmps} and {@code cmpv}. The ordinal is the encoding. */
    public enum Condition {
        LT,
        LE,
        GT,
        GE,
        EQ,
        NE
    }

    /** Not in the shift-and-combine instructions of category 3. */
    public static final Field SATURATE = bit(42);

    /** The destination is a half register and the sources are full, or the other way round. Clear for a predicate. */
    public static final Field CONVERT = bit(46);

    /** (ei): on {@code bary.f}, the last input that the shader reads. Category 2. */
    public static final Field END_INPUT = bit(47);

    public static final Field CONDITION = bits(48, 50);

    /** The sources are full registers. Categories 2 and 4; in 3, the opcode tells. */
    public static final Field FULL = bit(52);

    /** The same for the shift-and-combine instructions. */
    public static final Field COMBINE_FULL = bit(42);

    static final Field OPCODE = bits(53, 58);
    static final Field FLAT = bit(50);
    static final Field TERNARY_OPCODE = bits(55, 58).continuedIn(bit(13));

    static final SourceSlot FIRST = general(bits(0, 15), bit(43));
    static final SourceSlot SECOND = general(bits(16, 31), bit(51));

    private static final SourceSlot MIDDLE = new SourceSlot(
            List.of(new SourceSlot.Form(Source.Kind.REGISTER, 0, 0, bits(47, 54), false)), bit(15), bit(30), null);

    static final List<SourceSlot> TERNARY = ternary(Source.Kind.CONSTANT);
    static final List<SourceSlot> COMBINE = ternary(Source.Kind.IMMEDIATE);

    private Alu() {}

    private static SourceSlot general(Field slot, Field repeat) {
        Field tag = slot.part(10, 13);
        return new SourceSlot(
                List.of(
                        SourceSlot.Form.of(Source.Kind.REGISTER, tag, 0, slot.part(0, 7), false),
                        SourceSlot.Form.of(Source.Kind.CONSTANT, slot.part(11, 12), 2, slot.part(0, 10), false),
                        SourceSlot.Form.of(Source.Kind.IMMEDIATE, slot.part(11, 13), 4, slot.part(0, 10), true),
                        SourceSlot.Form.of(Source.Kind.FLOAT, tag, 10, slot.part(0, 9), false),
                        SourceSlot.Form.of(Source.Kind.HALF_FLOAT, tag, 11, slot.part(0, 9), false),
                        SourceSlot.Form.of(Source.Kind.RELATIVE_REGISTER, tag, 2, slot.part(0, 9), true),
                        SourceSlot.Form.of(Source.Kind.RELATIVE_CONSTANT, tag, 3, slot.part(0, 9), true)),
                repeat,
                slot.part(14, 14),
                slot.part(15, 15));
    }

    /** The outer sources of category 3 hold a constant or, in the shift-and-combine instructions, an immediate. */
    private static List<SourceSlot> ternary(Source.Kind wide) {
        return List.of(
                new SourceSlot(outer(bits(0, 12), wide), bit(43), bit(14), null),
                MIDDLE,
                new SourceSlot(outer(bits(16, 28), wide), bit(29), bit(31), null));
    }

    private static List<SourceSlot.Form> outer(Field slot, Source.Kind wide) {
        Field tag = slot.part(10, 12);
        return List.of(
                SourceSlot.Form.of(Source.Kind.REGISTER, tag, 0, slot.part(0, 7), false),
                SourceSlot.Form.of(
                        wide, slot.part(12, 12), 1, slot.part(0, wide == Source.Kind.CONSTANT ? 10 : 11), false),
                SourceSlot.Form.of(Source.Kind.RELATIVE_REGISTER, tag, 2, slot.part(0, 9), true),
                SourceSlot.Form.of(Source.Kind.RELATIVE_CONSTANT, tag, 3, slot.part(0, 9), true));
    }
}
