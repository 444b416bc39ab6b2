package shale.opt.algebraic.match;

import shale.ir.api.Operation;
import shale.ir.api.Use;
import shale.ir.api.Value;
import shale.ir.api.opcode.Opcode;
import shale.ir.api.type.BaseType;

/** Where a rewrite may be inexact. */
public final class Leeway {
    private Leeway() {}

    /** Whether an operation may be replaced with something that only comes close to it. */
    public static boolean allowsReplacing(Operation operation) {
        return !operation.isExact() && !keepsSpecials(operation) && !hasPreciseUser(operation);
    }

    /** Whether the shader's float mode keeps NaNs, infinities and signed zeros in an operation. */
    static boolean keepsSpecials(Operation operation) {
        Opcode opcode = operation.opcode();
        return (opcode.result().base() == BaseType.FLOAT && isStrictSize(operation))
                || (opcode.operand(0).base() == BaseType.FLOAT && isStrictSize(operation.operand(0)));
    }

    /** {@code isnan} and {@code isinf} are exact operations, and must see the value that was written. */
    static boolean hasPreciseUser(Operation operation) {
        for (Use use = operation.firstUse(); use != null; use = use.next()) {
            if (use.user() instanceof Operation user && user.isExact()) {
                return true;
            }
        }
        return false;
    }

    private static boolean isStrictSize(Value value) {
        return value.shader().floatModes().of(value.bitSize()).specials();
    }
}
