package shale.isa.ir3;

import static shale.isa.ir3.Field.bit;
import static shale.isa.ir3.Field.bits;

/** The fields that several categories share. */
public final class Common {
    public static final Field CATEGORY = bits(61, 63);

    /** (sy): waits for texture and memory results first. */
    public static final Field SYNC_MEMORY = bit(60);

    /** (jp): lanes that branched here join again. */
    public static final Field JOIN = bit(59);

    /** (ss): waits for special functions, local memory and pending register reads first. Not in categories 5 and 6. */
    public static final Field SYNC_SHORT = bit(44);

    /** (ul): the last use of a0.x. Categories 1 to 4. */
    public static final Field UNLOCK = bit(45);

    /** (rptN): runs N more times, on the following registers. Categories 1 to 4. */
    public static final Field REPEAT = bits(40, 41);

    public static final Field DESTINATION = bits(32, 39);

    private Common() {}
}
