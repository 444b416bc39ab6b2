package shale.isa.ir3;

import java.util.List;

/**
 * What an arithmetic instruction or a move reads.
 *
 * @param value a register's or constant's number, an offset from a0.x, the immediate, or an index in {@link #FLOATS}
 */
public record Source(Kind kind, int value) {
    /** The floats that category 2 and 4 instructions can name. */
    public static final List<Double> FLOATS = List.of(
            0.0,
            0.5,
            1.0,
            2.0,
            Math.E,
            Math.PI,
            1 / Math.PI,
            Math.log(2),
            1 / Math.log(2),
            Math.log10(2),
            1 / Math.log10(2),
            4.0);

    /** Where the value comes from. */
    public enum Kind {
        REGISTER,
        CONSTANT,
        IMMEDIATE,
        FLOAT,
        HALF_FLOAT,
        RELATIVE_REGISTER,
        RELATIVE_CONSTANT
    }
}
