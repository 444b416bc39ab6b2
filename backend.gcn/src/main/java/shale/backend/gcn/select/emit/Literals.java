package shale.backend.gcn.select.emit;

import shale.backend.common.mir.Constant;
import shale.backend.common.mir.Operand;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Floats;
import shale.isa.gcn.OperandType;
import shale.isa.gcn.Operands;

/** Makes and reads the machine IR's constants. Those of fewer than 32 bits are held zero-extended. */
public final class Literals {
    public static final Operand ZERO = of(0);
    public static final Operand NO_LANES = wide(0);
    public static final Operand ALL_LANES = wide(-1);

    private Literals() {}

    public static Operand of(int bits) {
        return Constant.of32(bits);
    }

    public static Operand wide(long bits) {
        return Constant.of64(bits);
    }

    /** The constant for an IR value of this size. A 1-bit boolean is a lane mask. */
    public static Operand sized(long bits, int size) {
        if (size == 1) {
            return bits == 0 ? NO_LANES : ALL_LANES;
        }
        return size == Long.SIZE ? wide(bits) : of((int) Bits.truncate(bits, size));
    }

    public static Operand real(double value, int size) {
        return sized(Floats.bits(value, size), size);
    }

    public static boolean isConstant(Operand operand) {
        return operand instanceof Constant;
    }

    public static long bits(Operand constant) {
        return ((Constant) constant).value();
    }

    public static boolean isZero(Operand operand) {
        return operand instanceof Constant constant && constant.value() == 0;
    }

    /** Whether an operand is a constant that a source of this type cannot hold inline. */
    public static boolean isLiteral(Operand operand, OperandType type) {
        return operand instanceof Constant constant && Operands.constant(constant.value(), type) == Operands.LITERAL;
    }
}
