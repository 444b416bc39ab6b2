package shale.backend.common.mir;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A virtual register, defined by one instruction. */
public final class Value implements Result {
    private final int id;
    private final RegisterClass registerClass;
    // Every phase asks for these at every operand, so they are copied out of the class.
    private final int fileIndex;
    private final int size;

    private @Nullable Instruction definition;

    Value(int id, RegisterClass registerClass) {
        this.id = id;
        this.registerClass = registerClass;
        fileIndex = registerClass.file().index();
        size = registerClass.size();
    }

    /** Dense within its program. */
    public int id() {
        return id;
    }

    public RegisterClass registerClass() {
        return registerClass;
    }

    @Override
    public RegisterFile file() {
        return registerClass.file();
    }

    @Override
    public int fileIndex() {
        return fileIndex;
    }

    @Override
    public int size() {
        return size;
    }

    /** Its size if it is in this file, otherwise 0. */
    public int unitsIn(RegisterFile file) {
        return file.index() == fileIndex ? size : 0;
    }

    public Path path() {
        return registerClass.file().path();
    }

    public Instruction definition() {
        return Objects.requireNonNull(definition, "a value is used but never defined");
    }

    void definedBy(Instruction instruction) {
        definition = instruction;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    /** Far cheaper than an object's first identity hash. */
    @Override
    public int hashCode() {
        return id;
    }

    @Override
    public String toString() {
        return "%" + id + ":" + file().name() + size();
    }
}
