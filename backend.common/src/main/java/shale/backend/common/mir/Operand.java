package shale.backend.common.mir;

/** What an instruction reads. */
public sealed interface Operand permits Result, Constant, Undefined {
    /** Its width. A register's is that of all its units. */
    int bits();
}
