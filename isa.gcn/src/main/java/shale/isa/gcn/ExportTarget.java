package shale.isa.gcn;

/** The values of {@link Field#TARGET}. */
public final class ExportTarget {
    /** The first of eight colour targets. */
    public static final int COLOUR = 0;
    /** Depth, stencil and sample mask in x, y and z. */
    public static final int DEPTH = 8;

    public static final int NULL = 9;
    /** The first of four position vectors. */
    public static final int POSITION = 12;
    /** The first of 32 parameters. */
    public static final int PARAMETER = 32;

    private ExportTarget() {}

    static String name(int target) {
        if (target >= PARAMETER) {
            return "param" + (target - PARAMETER);
        }
        if (target >= POSITION) {
            return "pos" + (target - POSITION);
        }
        return target == NULL ? "null" : target == DEPTH ? "mrtz" : "mrt" + target;
    }
}
