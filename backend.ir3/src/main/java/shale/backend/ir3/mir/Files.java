package shale.backend.ir3.mir;

import java.util.List;
import shale.backend.common.mir.Machine;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.Path;
import shale.backend.common.mir.Register;
import shale.backend.common.mir.RegisterClass;
import shale.backend.common.mir.RegisterFile;
import shale.isa.ir3.Registers;

/** The register files. Their unit is the half register, two of which make up a full one. */
public final class Files {
    public static final RegisterFile GENERAL = new RegisterFile(0, "h", Path.LANE, Short.SIZE, 2);

    /** Spilled registers, in private memory. */
    public static final RegisterFile SLOTS = new RegisterFile(1, "slot", Path.LANE, Short.SIZE, 2);

    public static final Machine MACHINE = new Machine(List.of(GENERAL, SLOTS), Resources.PREDICATE, 0);

    // The next two are not allocated. An index is the hardware's number, and a size tells only half from full.
    private static final RegisterFile CONSTANTS = new RegisterFile(2, "c", Path.WAVE, Short.SIZE, 2);
    private static final RegisterFile SPECIAL = new RegisterFile(3, "special", Path.WAVE, Short.SIZE, 2);

    public static final RegisterClass HALF = new RegisterClass(GENERAL, 1, 1);
    public static final RegisterClass FULL = new RegisterClass(GENERAL, 2, 2);

    public static final Register P0 = new Register(SPECIAL, Registers.P0, 2);
    public static final Register A0 = new Register(SPECIAL, Registers.A0, 1);
    public static final Register A1 = new Register(SPECIAL, Registers.A1, 1);

    /** The first shared registers hold the workgroup's id and never change. */
    public static final int FIRST_SHARED_TEMPORARY = 4;

    private Files() {}

    /** The class of a number of at most 32 bits. A 1-bit boolean is widened to a half register. */
    public static RegisterClass scalar(int bitSize) {
        return isHalf(bitSize) ? HALF : FULL;
    }

    public static boolean isHalf(int bitSize) {
        return bitSize <= Short.SIZE;
    }

    public static RegisterClass vector(RegisterClass element, int count) {
        return count == 1 ? element : new RegisterClass(GENERAL, count * element.size(), element.alignment());
    }

    public static Register constant(int number, RegisterClass shape) {
        return new Register(CONSTANTS, number, shape.size());
    }

    public static Register shared(int index) {
        return new Register(SPECIAL, Registers.FIRST_SHARED + index, 2);
    }

    public static boolean isConstant(Operand operand) {
        return operand instanceof Register register && register.file().index() == CONSTANTS.index();
    }

    public static boolean isSpecial(Operand operand) {
        return operand instanceof Register register && register.file().index() == SPECIAL.index();
    }
}
