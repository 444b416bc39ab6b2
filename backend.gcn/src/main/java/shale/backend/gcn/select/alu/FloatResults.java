package shale.backend.gcn.select.alu;

import shale.backend.common.mir.Operand;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Output;
import shale.backend.gcn.select.emit.Selection;
import shale.backend.gcn.select.emit.Values;
import shale.ir.api.Constant;
import shale.ir.api.Operation;
import shale.ir.api.Value;
import shale.ir.api.opcode.FloatModes;
import shale.ir.api.opcode.Op;
import shale.isa.gcn.Modifiers;
import shale.isa.gcn.Opcode;

/**
 * Emits the last instruction of a float operation, which also does the scaling and clamping that alone use it.
 *
 * <pre>
 * fsat(fmul(fadd(a, b), 2.0))
 * v_add_f32 a, b clamp mul:2
 * </pre>
 */
final class FloatResults {
    private static final double[] SCALES = {2, 4, 0.5};

    private final Emitter emit;
    private final Values values;
    private final FloatModes modes;

    FloatResults(Selection selection) {
        emit = selection.emit();
        values = selection.values();
        modes = selection.shader().floatModes();
    }

    /** Defines an operation, or instead the last of the users that it absorbs. */
    void finish(Operation operation, Opcode opcode, Operand... sources) {
        Operation last = operation;
        Operation user = Fusions.soleUser(last);
        int scale = user != null && Modifiers.takesOutputModifier(opcode) ? scale(user, opcode, sources) : 0;
        Operation scaled = scale == 0 ? null : user;
        if (scaled != null) {
            last = scaled;
            user = Fusions.soleUser(last);
        }
        boolean clamp = user != null && user.is(Op.FSAT) && isLenient(user) && Modifiers.takesClamp(opcode);
        Output output = scale == 0 && !clamp ? Output.PLAIN : new Output(scale, clamp);
        Operand result = emit.vectorInstruction(opcode, output, sources).value();
        values.define(operation, result);
        values.define(last, result);
        if (clamp && user != null) {
            values.define(user, result);
        }
    }

    /** Whether the sign of a zero may change, as it can under an output modifier. */
    private boolean isLenient(Operation operation) {
        return !operation.isExact() && !modes.of(operation.bitSize()).specials();
    }

    /** The hardware scales only while it flushes denormals. A product that an addition will absorb is free already. */
    private int scale(Operation user, Opcode opcode, Operand[] sources) {
        if (!user.is(Op.FMUL)
                || user.bitSize() != Integer.SIZE
                || modes.single().denormals()
                || !isLenient(user)) {
            return 0;
        }
        for (int i = 0; i < sources.length; i++) {
            if (Literals.isLiteral(sources[i], opcode.sourceType(i))) {
                return 0;
            }
        }
        Value factor = user.operand(user.operand(0) instanceof Constant ? 0 : 1);
        for (int i = 0; i < SCALES.length; i++) {
            if (factor instanceof Constant constant && constant.real(0) == SCALES[i]) {
                return i + 1;
            }
        }
        return 0;
    }
}
