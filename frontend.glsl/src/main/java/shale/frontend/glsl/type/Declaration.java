package shale.frontend.glsl.type;

/** Something declared with a name, a type and qualifiers: a member, or the common part of a variable. */
public class Declaration {
    private final String name;
    private final Qualifiers qualifiers;
    private final long position;
    private GlslType type;
    private int highestIndex = -1;
    private boolean runtimeSized;

    public Declaration(String name, GlslType type, Qualifiers qualifiers, long position) {
        this.name = name;
        this.type = type;
        this.qualifiers = qualifiers;
        this.position = position;
    }

    public String name() {
        return name;
    }

    public GlslType type() {
        return type;
    }

    /** Gives an unsized array its size. */
    public void setType(GlslType sized) {
        type = sized;
    }

    public Qualifiers qualifiers() {
        return qualifiers;
    }

    public boolean has(Qualifier qualifier) {
        return qualifiers.has(qualifier);
    }

    public long position() {
        return position;
    }

    /** The highest constant index applied while it had no size, or -1. */
    public int highestIndex() {
        return highestIndex;
    }

    public void noteIndex(int index) {
        highestIndex = Math.max(highestIndex, index);
    }

    /** Sizes an unsized array to fit the indices that were applied to it, unless its size comes at run time. */
    public void fitToIndices() {
        if (type instanceof ArrayType array && array.isUnsized() && !runtimeSized) {
            type = new ArrayType(array.element(), Math.max(highestIndex + 1, 1));
        }
    }

    /** Whether it is an array that is as long as what is bound to it: the end of a buffer, or descriptors. */
    public boolean isRuntimeSized() {
        return runtimeSized;
    }

    public void markRuntimeSized() {
        runtimeSized = true;
    }
}
