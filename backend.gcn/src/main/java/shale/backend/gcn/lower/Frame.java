package shale.backend.gcn.lower;

import static shale.backend.gcn.mir.Registers.SCALAR;
import static shale.backend.gcn.mir.Registers.SCALAR_SLOTS;
import static shale.backend.gcn.mir.Registers.VECTOR;
import static shale.backend.gcn.mir.Registers.VECTOR_SLOTS;
import static shale.backend.gcn.mir.Registers.WHOLE_WAVE;

import shale.backend.common.mir.Register;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Operands;

/**
 * Where the allocator's files lie in the hardware's, and the registers that lowering keeps above them.
 *
 * <pre>
 * SGPRs:   allocated | scratch descriptor, scratch offset | a temporary pair
 * VGPRs:   allocated | whole-wave | spilled SGPRs | temporaries for spills
 * scratch: the shader's own | spilled VGPRs
 * </pre>
 */
public final class Frame {
    /** SGPRs that are never allocated. */
    public static final int RESERVED_SGPRS = 2;

    /** SGPRs that are not allocated when VGPRs spill. What is left is a multiple of the descriptor's alignment. */
    public static final int RESERVED_SGPRS_WITH_SPILLS = 10;

    /** VGPRs that are not allocated when VGPRs spill: two for data and one for an address. */
    public static final int RESERVED_VGPRS_WITH_SPILLS = 3;

    private static final int DESCRIPTOR_SIZE = 4;

    private final int wholeWaveBase;
    private final int laneBase;
    private final int vectorTemporaries;
    private final int descriptor;
    private final int pair;
    private final int spillBase;
    private final int spillSlots;
    private int sgprs;
    private int vgprs;

    /**
     * Lays out a program's registers.
     *
     * @param used the units in use in each file, counting those that the hardware fills at launch
     */
    public Frame(int[] used, int ownScratchBytes) {
        spillSlots = used[VECTOR_SLOTS.index()];
        spillBase = roundUp(ownScratchBytes, Integer.BYTES);
        wholeWaveBase = used[VECTOR.index()];
        laneBase = wholeWaveBase + used[WHOLE_WAVE.index()];
        vectorTemporaries = laneBase + laneRegisters(used[SCALAR_SLOTS.index()]);
        vgprs = Math.max(vectorTemporaries, 1);
        descriptor = roundUp(used[SCALAR.index()], DESCRIPTOR_SIZE);
        sgprs = spills() ? scratchOffset() + 1 : used[SCALAR.index()];
        pair = roundUp(sgprs, 2);
    }

    /** The VGPRs that hold this many spilled SGPRs. */
    public static int laneRegisters(int slots) {
        return roundUp(slots, Chip.WAVE_SIZE) / Chip.WAVE_SIZE;
    }

    public static int roundUp(int value, int multiple) {
        return (value + multiple - 1) / multiple * multiple;
    }

    public int sgprs() {
        return sgprs;
    }

    public int vgprs() {
        return vgprs;
    }

    public int scratchBytes() {
        return spillBase + spillSlots * Integer.BYTES;
    }

    /** Two aligned SGPRs that hold nothing between one instruction of the machine IR and the next. */
    public int temporaryPair() {
        sgprs = pair + 2;
        return pair;
    }

    boolean spills() {
        return spillSlots > 0;
    }

    int scratchDescriptor() {
        return descriptor;
    }

    int scratchOffset() {
        return descriptor + DESCRIPTOR_SIZE;
    }

    int temporaryVgpr(int index) {
        vgprs = Math.max(vgprs, vectorTemporaries + index + 1);
        return vectorTemporaries + index;
    }

    int slotAddress(int slot) {
        return spillBase + slot * Integer.BYTES;
    }

    /** A register's number as an operand. For a spilled SGPR it is that of the VGPR around it. */
    int operand(Register register) {
        int file = register.file().index();
        if (file == SCALAR.index()) {
            return register.index();
        }
        if (file == SCALAR_SLOTS.index()) {
            return Operands.vgpr(laneBase + register.index() / Chip.WAVE_SIZE);
        }
        return Operands.vgpr(register.index() + (file == WHOLE_WAVE.index() ? wholeWaveBase : 0));
    }
}
