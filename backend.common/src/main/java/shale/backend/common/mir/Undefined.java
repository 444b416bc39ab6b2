package shale.backend.common.mir;

/** Bits that nobody cares about. A phi or a collect copies nothing for them. */
public record Undefined(int bits) implements Operand {
    @Override
    public String toString() {
        return "undefined";
    }
}
