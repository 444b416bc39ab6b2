package shale.frontend.glsl.tree;

import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.type.Declaration;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Qualifiers;
import shale.frontend.glsl.type.StructType;
import shale.ir.api.BuiltIn;

/** A variable, a parameter or an instance of a block. */
public final class GlslVariable extends Declaration {
    /** Where a variable lives. */
    public enum Storage {
        LOCAL,
        PARAMETER,
        /** A global variable of one invocation. */
        PRIVATE,
        INPUT,
        OUTPUT,
        UNIFORM,
        BUFFER,
        SHARED
    }

    private final Storage storage;
    private @Nullable Expression initializer;
    private long @Nullable [] value;
    private Traits.Constancy constancy = Traits.Constancy.RUNTIME;
    private @Nullable BuiltIn builtIn;
    private GlslVariable canonical = this;
    private boolean used;
    private boolean written;
    private boolean redeclared;

    /** A block without an instance name has the empty name. */
    public GlslVariable(String name, GlslType type, Qualifiers qualifiers, long position, Storage storage) {
        super(name, type, qualifiers, position);
        this.storage = storage;
    }

    public Storage storage() {
        return storage;
    }

    public boolean isPredeclared() {
        return name().startsWith("gl_");
    }

    /** The members if this is a block or an array of blocks, otherwise null. */
    public @Nullable StructType block() {
        return type().innermost() instanceof StructType struct && struct.isBlock() ? struct : null;
    }

    /** The name by which other compilation units and stages know it. */
    public String linkName() {
        StructType block = block();
        return block == null ? name() : block.name();
    }

    public @Nullable Expression initializer() {
        return initializer;
    }

    public void setInitializer(@Nullable Expression expression) {
        initializer = expression;
    }

    /** The bits of each scalar of a constant, of a specialization constant's default or of a uniform's initializer. */
    public long @Nullable [] value() {
        return value;
    }

    public void setValue(long @Nullable [] scalars) {
        value = scalars;
    }

    public Traits.Constancy constancy() {
        return constancy;
    }

    public void setConstancy(Traits.Constancy known) {
        constancy = known;
    }

    /** What the pipeline connects it to, if that is no location. */
    public @Nullable BuiltIn builtIn() {
        return builtIn;
    }

    public void setBuiltIn(@Nullable BuiltIn connection) {
        builtIn = connection;
    }

    /** The declaration that stands for this global in all compilation units of the stage. */
    public GlslVariable canonical() {
        return canonical;
    }

    public void mergeInto(GlslVariable first) {
        canonical = first;
        first.used |= used;
        first.written |= written;
        first.redeclared |= redeclared;
    }

    /** Whether any expression names it, reachable or not. */
    public boolean isUsed() {
        return used;
    }

    public void markUsed() {
        used = true;
    }

    /** Whether anything but its initializer may write it. */
    public boolean isWritten() {
        return written;
    }

    public void markWritten() {
        written = true;
    }

    /** Whether the shader has declared this built-in variable again. */
    public boolean isRedeclared() {
        return redeclared;
    }

    public void markRedeclared() {
        redeclared = true;
    }
}
