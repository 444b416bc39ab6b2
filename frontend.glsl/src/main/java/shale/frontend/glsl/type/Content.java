package shale.frontend.glsl.type;

/** Bits that summarize what a type holds at any depth, so that no rule has to walk it. */
public final class Content {
    public static final int BOOLEAN = 1;
    public static final int INTEGER = 2;
    public static final int DOUBLE = 4;
    /** Any component of 64 bits. */
    public static final int WIDE = 8;

    public static final int MATRIX = 16;
    public static final int OPAQUE = 32;
    public static final int ARRAY = 64;
    public static final int UNSIZED = 128;
    public static final int STRUCT = 256;
    /** An array whose length is a specialization constant. */
    public static final int SPECIALIZED = 512;

    static final long MAX_COMPONENTS = Integer.MAX_VALUE;

    private Content() {}
}
