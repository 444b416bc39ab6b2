package shale.backend.gcn.select.alu;

import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Selection;
import shale.ir.api.opcode.FloatModes;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.Rounding;
import shale.ir.api.type.BaseType;
import shale.isa.gcn.Field;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.abi.FloatMode;

/** Keeps the MODE register as each float operation needs it. Halves and doubles share their bits of it. */
final class Roundings {
    private static final int TOWARD_ZERO = 3;
    private static final int FIELD_BITS = 2;

    private final Emitter emit;
    private final FloatModes modes;

    Roundings(Selection selection) {
        emit = selection.emit();
        modes = selection.shader().floatModes();
    }

    /** Changes the rounding if an operation needs another, and says whether {@link #restore} must follow. */
    boolean prepare(Op op, int size) {
        Rounding wanted = switch (op) {
            case F2F_RTNE -> Rounding.NEAREST_EVEN;
            // To a half, an instruction of its own does this.
            case F2F_RTZ -> size == Short.SIZE ? usual(size) : Rounding.TOWARD_ZERO;
            default -> modes.of(size).rounding();
        };
        if (wanted == usual(size) || op.result().base() != BaseType.FLOAT) {
            return false;
        }
        set(size, wanted);
        return true;
    }

    void restore(int size) {
        set(size, usual(size));
    }

    private Rounding usual(int size) {
        return (size == Short.SIZE || size == Long.SIZE ? modes.half() : modes.single()).rounding();
    }

    private void set(int size, Rounding rounding) {
        emit.builder()
                .emitEffect(Opcode.S_SETREG_IMM32_B32, Literals.of(rounding == Rounding.TOWARD_ZERO ? TOWARD_ZERO : 0))
                .set(Field.IMMEDIATE, FloatMode.field(size == Integer.SIZE ? 0 : FIELD_BITS, FIELD_BITS));
    }
}
