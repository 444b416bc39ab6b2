package shale.frontend.glsl.type;

/** A scalar, a vector or a matrix. There is one instance of each, so they compare by identity. */
public final class Numeric implements GlslType {
    private static final int MAX_SIZE = 4;
    private static final Numeric[] ALL = createAll();

    public static final Numeric BOOL = of(Scalar.BOOL, 1);
    public static final Numeric INT = of(Scalar.INT, 1);
    public static final Numeric UINT = of(Scalar.UINT, 1);
    public static final Numeric FLOAT = of(Scalar.FLOAT, 1);

    private final Scalar scalar;
    private final int columns;
    private final int rows;

    private Numeric(Scalar scalar, int columns, int rows) {
        this.scalar = scalar;
        this.columns = columns;
        this.rows = rows;
    }

    private static Numeric[] createAll() {
        Scalar[] scalars = Scalar.values();
        Numeric[] all = new Numeric[scalars.length * MAX_SIZE * MAX_SIZE];
        for (int i = 0; i < all.length; i++) {
            all[i] = new Numeric(scalars[i / (MAX_SIZE * MAX_SIZE)], i / MAX_SIZE % MAX_SIZE + 1, i % MAX_SIZE + 1);
        }
        return all;
    }

    /** A vector, or a scalar if the width is 1. */
    public static Numeric of(Scalar scalar, int width) {
        return of(scalar, 1, width);
    }

    public static Numeric of(Scalar scalar, int columns, int rows) {
        return ALL[(scalar.ordinal() * MAX_SIZE + columns - 1) * MAX_SIZE + rows - 1];
    }

    public Scalar scalar() {
        return scalar;
    }

    /** 1 unless this is a matrix. */
    public int columns() {
        return columns;
    }

    /** The width of a vector or of a matrix's column. */
    public int rows() {
        return rows;
    }

    public int bitSize() {
        return scalar.bitSize();
    }

    public boolean isScalar() {
        return rows == 1;
    }

    public boolean isVector() {
        return columns == 1 && rows > 1;
    }

    public boolean isMatrix() {
        return columns > 1;
    }

    public boolean hasShapeOf(Numeric other) {
        return columns == other.columns && rows == other.rows;
    }

    /** The same shape with other components. */
    public Numeric with(Scalar other) {
        return of(other, columns, rows);
    }

    /** What indexing gives: a column or a component. */
    public Numeric element() {
        return of(scalar, isMatrix() ? rows : 1);
    }

    /** How many columns or components an index can choose from. */
    public int length() {
        return isMatrix() ? columns : rows;
    }

    @Override
    public long components() {
        return (long) columns * rows;
    }

    @Override
    public int contents() {
        return (scalar == Scalar.BOOL ? Content.BOOLEAN : 0)
                | (scalar.isInteger() ? Content.INTEGER : 0)
                | (scalar == Scalar.DOUBLE ? Content.DOUBLE : 0)
                | (scalar.bitSize() == Long.SIZE ? Content.WIDE : 0)
                | (isMatrix() ? Content.MATRIX : 0);
    }

    @Override
    public boolean isOf(Scalar other) {
        return scalar == other;
    }

    @Override
    public boolean isIntegerScalar() {
        return isScalar() && scalar.isInteger();
    }

    @Override
    public String toString() {
        if (isMatrix()) {
            return scalar.prefix() + "mat" + columns + (columns == rows ? "" : "x" + rows);
        }
        return isScalar() ? scalar.toString() : scalar.prefix() + "vec" + rows;
    }
}
