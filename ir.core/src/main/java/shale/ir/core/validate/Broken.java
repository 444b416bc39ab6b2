package shale.ir.core.validate;

import shale.ir.api.Value;
import shale.ir.api.opcode.OperandType;
import shale.ir.core.analysis.Alignment;

/** Stops the checks of one instruction or declaration at the first that fails, since later ones rely on it. */
final class Broken extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Broken(String message) {
        super(message, null, false, false);
    }

    static void unless(boolean holds, String message) {
        if (!holds) {
            throw new Broken(message);
        }
    }

    static void unlessShape(Value value, int bitSize, int width, String what) {
        if (value.bitSize() != bitSize || value.width() != width) {
            throw new Broken(
                    what + " must be " + bitSize + "x" + width + ", not " + value.bitSize() + "x" + value.width());
        }
    }

    static void unlessBoolean(Value value, String what) {
        unless(value.width() == 1 && OperandType.BOOL.allows(value.bitSize()), what + " must be a scalar boolean");
    }

    static void unlessAligned(int multiple, int offset) {
        unless(
                Alignment.isValid(multiple, offset),
                "align_mul must be a power of two with align_offset below it, or both must be zero");
    }
}
