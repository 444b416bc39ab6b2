package shale.ir.api;

/** A value that may have any bits, and other bits at each use. A shader has one for each size and width. */
public final class Undefined extends Value {
    Undefined(Shader shader, int bitSize, int width) {
        super(shader, bitSize, width);
    }

    @Override
    public boolean dominates(Instruction user) {
        return true;
    }
}
