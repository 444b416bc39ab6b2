package shale.backend.common.mir;

/** Physical registers. Before allocation only those that the allocator never hands out appear, such as a mask. */
public record Register(RegisterFile file, int index, int size) implements Result {
    /** Stands for the lack of a register where an index is expected. */
    public static final int NONE = -1;

    /** Some of these registers, counted from the first. */
    public Register part(int offset, int units) {
        return new Register(file, index + offset, units);
    }

    public boolean overlaps(Register other) {
        return file.index() == other.file.index() && index < other.index + other.size && other.index < index + size;
    }

    @Override
    public String toString() {
        return size == 1 ? file.name() + index : file.name() + "[" + index + ":" + (index + size - 1) + "]";
    }
}
