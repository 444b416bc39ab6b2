package shale.ir.api;

import org.jspecify.annotations.Nullable;
import shale.ir.api.type.Access;
import shale.ir.api.type.Type;

/** A named piece of storage, or a descriptor. Variables compare by identity. */
public final class Variable {
    /** A flag beside those of {@link Access}: the output is {@code invariant}. */
    public static final int INVARIANT = 1 << 6;

    /** A flag beside those of {@link Access}: the variable is {@code mediump} or {@code lowp}. */
    public static final int RELAXED = 1 << 7;

    /** A flag beside those of {@link Access}: this block gathers OpenGL's loose uniforms. */
    public static final int DEFAULT_BLOCK = 1 << 8;

    /** A flag beside those of {@link Access}: the source gave no binding, so OpenGL would start it at unit 0. */
    public static final int ASSIGNED_BINDING = 1 << 9;

    private final int id;
    private final String name;
    private final Space space;
    private Type type;
    private Placement placement;
    private int flags;
    private long @Nullable [] initializer;
    private long position;

    Variable(int id, String name, Space space, Type type, Placement placement) {
        this.id = id;
        this.name = name;
        this.space = space;
        this.type = type;
        this.placement = placement;
    }

    /** A number below {@link Shader#variableCount} that no other variable of the shader has. */
    public int id() {
        return id;
    }

    /** The name in the source. It need not be unique, and is empty for a block without an instance name. */
    public String name() {
        return name;
    }

    public Space space() {
        return space;
    }

    public Type type() {
        return type;
    }

    public void setType(Type newType) {
        type = newType;
    }

    public Placement placement() {
        return placement;
    }

    public void setPlacement(Placement newPlacement) {
        placement = newPlacement;
    }

    public int flags() {
        return flags;
    }

    public void setFlags(int newFlags) {
        flags = newFlags;
    }

    /**
     * The contents of a constant, or the initial contents of the default block: the bits of each scalar, in the order of
     * members, elements, columns and components. The array must not be changed.
     */
    public long @Nullable [] initializer() {
        return initializer;
    }

    public void setInitializer(long @Nullable [] scalars) {
        initializer = scalars;
    }

    /** Where it was declared. */
    public long position() {
        return position;
    }

    public void setPosition(long sourcePosition) {
        position = sourcePosition;
    }

    @Override
    public int hashCode() {
        return id;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public String toString() {
        return name;
    }
}
