package shale.ir.api.type;

import java.util.List;

/** Flags that say how memory may be accessed. Variables, members and accesses hold them in an {@code int}. */
public final class Access {
    public static final int NONE = 0;
    public static final int READ_ONLY = 1;
    public static final int WRITE_ONLY = 2;
    /** Other invocations' writes must be seen, so caches that are not shared are bypassed. */
    public static final int COHERENT = 4;
    /** Every access happens, in order. */
    public static final int VOLATILE = 8;
    /** No other variable reaches the same memory. */
    public static final int RESTRICT = 16;
    /** Nothing writes the memory while the shader runs, so a load is a pure function of its address. */
    public static final int UNCHANGING = 32;

    public static final int ALL = 63;

    /** The flags' names in the text form, from the lowest bit up. */
    public static final List<String> NAMES =
            List.of("read_only", "write_only", "coherent", "volatile", "restrict", "unchanging");

    private Access() {}
}
