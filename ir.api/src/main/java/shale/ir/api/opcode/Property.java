package shale.ir.api.opcode;

/** An algebraic fact about an opcode. Each holds bit for bit, except that all NaNs count as one. */
public enum Property {
    /** The first two operands can be swapped. */
    COMMUTATIVE,
    ASSOCIATIVE,
    /** Two equal operands give that operand. */
    IDEMPOTENT
}
