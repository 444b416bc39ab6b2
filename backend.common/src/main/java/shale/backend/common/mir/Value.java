package shale.backend.common.mir;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A virtual register, defined by one instruction. */
public final class Value implements Result {
    private final int id;
    private final RegisterClass registerClass;
    private @Nullable Instruction definition;

    Value(int id, RegisterClass registerClass) {
        this.id = id;
        this.registerClass = registerClass;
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
    public int size() {
        return registerClass.size();
    }

    /** Its size if it is in this file, otherwise 0. */
    public int unitsIn(RegisterFile file) {
        return file.index() == file().index() ? size() : 0;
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
    public String toString() {
        return "%" + id + ":" + file().name() + size();
    }
}
