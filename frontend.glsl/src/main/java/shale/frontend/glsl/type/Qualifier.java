package shale.frontend.glsl.type;

import java.util.List;
import java.util.Locale;

/** A qualifier keyword or a layout qualifier. Sets of them are bit masks. */
public enum Qualifier {
    CONST,
    IN,
    OUT,
    INOUT,
    ATTRIBUTE,
    VARYING,
    UNIFORM,
    BUFFER,
    SHARED,
    CENTROID,
    SAMPLE,
    SMOOTH,
    FLAT,
    NOPERSPECTIVE,
    INVARIANT,
    PRECISE,
    COHERENT,
    VOLATILE,
    RESTRICT,
    READONLY,
    WRITEONLY,
    LOWP,
    MEDIUMP,
    HIGHP,
    NONUNIFORM,

    STD140,
    STD430,
    SCALAR,
    PACKED,
    SHARED_LAYOUT,
    ROW_MAJOR,
    COLUMN_MAJOR,
    PUSH_CONSTANT,
    BUFFER_REFERENCE,
    EARLY_FRAGMENT_TESTS,
    ORIGIN_UPPER_LEFT,
    PIXEL_CENTER_INTEGER,
    DEPTH_ANY,
    DEPTH_GREATER,
    DEPTH_LESS,
    DEPTH_UNCHANGED,
    FORMAT,

    LOCATION,
    COMPONENT,
    INDEX,
    BINDING,
    SET,
    OFFSET,
    ALIGN,
    CONSTANT_ID,
    INPUT_ATTACHMENT_INDEX,
    BUFFER_REFERENCE_ALIGN,
    LOCAL_SIZE_X,
    LOCAL_SIZE_Y,
    LOCAL_SIZE_Z,
    LOCAL_SIZE_X_ID,
    LOCAL_SIZE_Y_ID,
    LOCAL_SIZE_Z_ID,
    XFB_BUFFER,
    XFB_OFFSET,
    XFB_STRIDE;

    public static final long STORAGE = mask(IN, OUT, INOUT, ATTRIBUTE, VARYING, UNIFORM, BUFFER, SHARED);
    public static final long AUXILIARY = mask(CENTROID, SAMPLE);
    public static final long INTERPOLATION = mask(SMOOTH, FLAT, NOPERSPECTIVE);
    public static final long MEMORY = mask(COHERENT, VOLATILE, RESTRICT, READONLY, WRITEONLY);
    public static final long PRECISION = mask(LOWP, MEDIUMP, HIGHP);
    public static final long PACKING = mask(STD140, STD430, SCALAR, PACKED, SHARED_LAYOUT);
    public static final long MATRIX_ORDER = mask(ROW_MAJOR, COLUMN_MAJOR);
    public static final long FRAGMENT_ORIGIN = mask(ORIGIN_UPPER_LEFT, PIXEL_CENTER_INTEGER);
    public static final long DEPTH = mask(DEPTH_ANY, DEPTH_GREATER, DEPTH_LESS, DEPTH_UNCHANGED);
    public static final long FEEDBACK = mask(XFB_BUFFER, XFB_OFFSET, XFB_STRIDE);
    public static final long LAYOUT = -STD140.bit();
    public static final List<Qualifier> LOCAL_SIZES = List.of(LOCAL_SIZE_X, LOCAL_SIZE_Y, LOCAL_SIZE_Z);
    public static final List<Qualifier> LOCAL_SIZE_IDS = List.of(LOCAL_SIZE_X_ID, LOCAL_SIZE_Y_ID, LOCAL_SIZE_Z_ID);

    public static long mask(Qualifier... qualifiers) {
        long mask = 0;
        for (Qualifier qualifier : qualifiers) {
            mask |= qualifier.bit();
        }
        return mask;
    }

    /** The first qualifier of a set that is not empty. */
    public static Qualifier first(long mask) {
        return values()[Long.numberOfTrailingZeros(mask)];
    }

    public long bit() {
        return 1L << ordinal();
    }

    public boolean isIn(long mask) {
        return (mask & bit()) != 0;
    }

    /** Whether it is written {@code name = value}. */
    public boolean takesValue() {
        return compareTo(LOCATION) >= 0;
    }

    @Override
    public String toString() {
        return switch (this) {
            case SHARED_LAYOUT -> "shared";
            case NONUNIFORM -> "nonuniformEXT";
            default -> name().toLowerCase(Locale.ROOT);
        };
    }
}
