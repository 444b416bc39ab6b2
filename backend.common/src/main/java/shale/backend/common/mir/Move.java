package shale.backend.common.mir;

/** A copy or an exchange of physical registers, made by the allocator. A move's two sides never overlap. */
public final class Move extends Instruction {
    private final boolean swap;

    private Move(Register target, Operand source, boolean swap) {
        super(new Result[] {target}, new Operand[] {source});
        this.swap = swap;
    }

    /** Copies a {@link Register} or a {@link Constant} of the target's width. */
    public static Move copy(Register target, Operand source) {
        return new Move(target, source, false);
    }

    /** Exchanges two registers, or two single units. */
    public static Move swap(Register first, Register second) {
        return new Move(first, second, true);
    }

    public boolean isSwap() {
        return swap;
    }

    public Register target() {
        return (Register) result(0);
    }

    public Operand source() {
        return operand(0);
    }

    @Override
    public String name() {
        return swap ? "swap" : "move";
    }
}
