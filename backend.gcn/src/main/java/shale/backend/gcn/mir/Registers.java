package shale.backend.gcn.mir;

import java.util.List;
import java.util.stream.IntStream;
import shale.backend.common.mir.Machine;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.Path;
import shale.backend.common.mir.Register;
import shale.backend.common.mir.RegisterClass;
import shale.backend.common.mir.RegisterFile;
import shale.backend.common.mir.Value;
import shale.isa.gcn.Operands;

/** GCN's register files and classes. Sizes count 32-bit registers. */
public final class Registers {
    public static final RegisterFile SCALAR = new RegisterFile(0, "s", Path.WAVE, Integer.SIZE, 1);
    public static final RegisterFile VECTOR = new RegisterFile(1, "v", Path.LANE, Integer.SIZE, 1);

    /** VGPRs whose inactive lanes matter. They lie above the others, which hold other branches' values there. */
    public static final RegisterFile WHOLE_WAVE = new RegisterFile(2, "w", Path.WAVE, Integer.SIZE, 1);

    /** Spilled SGPRs, each in one lane of a VGPR. */
    public static final RegisterFile SCALAR_SLOTS = new RegisterFile(3, "lane", Path.WAVE, Integer.SIZE, 1);

    /** Spilled VGPRs, in scratch memory. */
    public static final RegisterFile VECTOR_SLOTS = new RegisterFile(4, "scratch", Path.LANE, Integer.SIZE, 1);

    public static final Machine MACHINE =
            new Machine(List.of(SCALAR, VECTOR, WHOLE_WAVE, SCALAR_SLOTS, VECTOR_SLOTS), Resources.SCC, Resources.EXEC);

    public static final Register EXEC = new Register(SCALAR, Operands.EXEC, 2);
    public static final Register M0 = new Register(SCALAR, Operands.M0, 1);

    private static final int MAX_SIZE = 32;
    private static final RegisterClass[] SGPRS = IntStream.rangeClosed(1, MAX_SIZE)
            .mapToObj(size -> new RegisterClass(SCALAR, size, Math.min(Integer.lowestOneBit(size), 4)))
            .toArray(RegisterClass[]::new);
    private static final RegisterClass[] VGPRS = IntStream.rangeClosed(1, MAX_SIZE)
            .mapToObj(size -> new RegisterClass(VECTOR, size, 1))
            .toArray(RegisterClass[]::new);

    public static final RegisterClass LANE_MASK = sgpr(2);

    private Registers() {}

    /** Up to 32 SGPRs, aligned as instructions need them. */
    public static RegisterClass sgpr(int size) {
        return SGPRS[size - 1];
    }

    /** Up to 32 VGPRs. */
    public static RegisterClass vgpr(int size) {
        return VGPRS[size - 1];
    }

    public static RegisterClass wholeWave(int size) {
        return new RegisterClass(WHOLE_WAVE, size, 1);
    }

    public static boolean isScalar(Operand operand) {
        return fileIndex(operand) == SCALAR.index();
    }

    /** Whether an operand is in VGPRs, whole-wave ones included. */
    public static boolean isVector(Operand operand) {
        int file = fileIndex(operand);
        return file == VECTOR.index() || file == WHOLE_WAVE.index();
    }

    /** Or -1. Tests for two final classes are much faster than one that fails for their interface. */
    private static int fileIndex(Operand operand) {
        return operand instanceof Value value
                ? value.fileIndex()
                : operand instanceof Register register ? register.fileIndex() : -1;
    }
}
