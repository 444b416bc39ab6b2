package shale.backend.gcn.mir;

/** The state that orders GCN instructions, as bits. */
public final class Resources {
    public static final int SCC = 1;
    public static final int EXEC = 1 << 1;
    public static final int M0 = 1 << 2;

    /** The float mode, which s_setreg writes. */
    public static final int MODE = 1 << 3;

    /** Buffers and images, which may alias each other. */
    public static final int GLOBAL = 1 << 4;

    public static final int SHARED = 1 << 5;

    /** Scratch memory, with the flat_scratch register that locates it. */
    public static final int PRIVATE = 1 << 6;

    /** Exports, which keep their order. */
    public static final int EXPORT = 1 << 7;

    /** What an instruction writes that must stay for another reason. */
    public static final int OTHER = 1 << 8;

    private Resources() {}
}
