package shale.backend.gcn.lower;

import static shale.isa.gcn.Operands.EXEC;

import java.util.ArrayList;
import java.util.List;
import shale.isa.gcn.Field;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.Operands;

/** Appends instructions to a block, and switches exec only when the next one needs other lanes than the last. */
final class LineWriter {
    private static final int ACTIVE = Operands.NONE;
    private static final int ALL = Operands.COUNT;

    private final Frame frame;
    private List<Line> lines = new ArrayList<>();
    private Line.Origin origin = new Line.Origin(0, 0, 0);

    /** {@link #ACTIVE}, {@link #ALL} or the register of a mask. Unless it is the first, the temporary pair has exec. */
    private int lanes = ACTIVE;

    LineWriter(Frame frame) {
        this.frame = frame;
    }

    void begin(CodeBlock block) {
        lines = block.lines();
    }

    void setOrigin(Line.Origin origin) {
        this.origin = origin;
    }

    Instruction add(Opcode opcode) {
        return add(new Instruction(opcode), 0, 0);
    }

    Instruction add(Instruction instruction, int memory, int lastUses) {
        lines.add(new Line(instruction, origin, memory, lastUses));
        return instruction;
    }

    /** Restores exec, which also frees the temporary pair. */
    void useActiveLanes() {
        if (lanes != ACTIVE) {
            add(Opcode.S_MOV_B64).operands(EXEC, frame.temporaryPair());
            lanes = ACTIVE;
        }
    }

    void useAllLanes(boolean keepScc) {
        if (lanes == ALL) {
            return;
        }
        if (lanes == ACTIVE && !keepScc) {
            add(Opcode.S_OR_SAVEEXEC_B64).operands(frame.temporaryPair()).constant(Field.SRC0, -1);
        } else {
            if (lanes == ACTIVE) {
                add(Opcode.S_MOV_B64).operands(frame.temporaryPair(), EXEC);
            }
            add(Opcode.S_MOV_B64).operands(EXEC).constant(Field.SRC0, -1);
        }
        lanes = ALL;
    }

    void useLanesIn(int mask) {
        if (lanes == ACTIVE) {
            add(Opcode.S_AND_SAVEEXEC_B64).operands(frame.temporaryPair(), mask);
        } else if (lanes != mask) {
            add(Opcode.S_AND_B64).operands(EXEC, frame.temporaryPair(), mask);
        }
        lanes = mask;
    }

    /** Prepares for a scalar instruction, which does not care about exec but may overwrite the mask in it. */
    void leaveMask() {
        if (lanes != ALL) {
            useActiveLanes();
        }
    }
}
