package shale.isa.ir3;

import static shale.isa.ir3.Field.bit;
import static shale.isa.ir3.Field.bits;

import java.util.List;

/** The fields of category 1, moves and conversions. */
public final class Move {
    public static final Field DESTINATION_TYPE = bits(46, 48);
    public static final Field SOURCE_TYPE = bits(50, 52);

    /** The destination is an offset from a0.x. */
    public static final Field RELATIVE_DESTINATION = bit(49);

    /** 0 toward zero, 1 to nearest even, 2 up, 3 down. */
    public static final Field ROUNDING = bits(55, 56);

    /**
     * The other registers of {@code swz} (two sources, then the second destination), {@code gat} (four sources) and
     * {@code sct} (the source, then three more destinations).
     */
    public static final List<Field> REGISTERS = List.of(bits(0, 7), bits(8, 15), bits(16, 23), bits(24, 31));

    static final Field OPCODE = bits(57, 58);
    static final Field IMMEDIATE = bits(0, 31);
    static final Field SOURCE_KIND = bits(53, 54);

    static final SourceSlot SOURCE = new SourceSlot(
            List.of(
                    SourceSlot.Form.of(Source.Kind.REGISTER, SOURCE_KIND, 0, bits(0, 7), false)
                            .where(bit(11), 0),
                    SourceSlot.Form.of(Source.Kind.CONSTANT, SOURCE_KIND, 1, bits(0, 10), false),
                    SourceSlot.Form.of(Source.Kind.IMMEDIATE, SOURCE_KIND, 2, IMMEDIATE, true),
                    SourceSlot.Form.of(Source.Kind.RELATIVE_REGISTER, SOURCE_KIND, 0, bits(0, 9), true)
                            .where(bits(10, 11), 2),
                    SourceSlot.Form.of(Source.Kind.RELATIVE_CONSTANT, SOURCE_KIND, 0, bits(0, 9), true)
                            .where(bits(10, 11), 3)),
            bit(43),
            null,
            null);

    private Move() {}
}
