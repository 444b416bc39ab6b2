package shale.backend.common.mir;

/** One of the two control-flow graphs over a program's blocks. */
public enum Path {
    /** Where the program counter goes. Registers that are written whatever the execution mask says follow it. */
    WAVE,
    /** Where one invocation goes. Registers that are written only in active lanes follow it. */
    LANE
}
