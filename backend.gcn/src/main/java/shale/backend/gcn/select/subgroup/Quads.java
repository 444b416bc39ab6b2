package shale.backend.gcn.select.subgroup;

import shale.backend.common.mir.Operand;
import shale.backend.gcn.select.alu.Operations;
import shale.backend.gcn.select.emit.Emitter;
import shale.ir.api.opcode.Op;
import shale.isa.gcn.Field;
import shale.isa.gcn.Format;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.stage.LaneMoves;

/** Reads the other lanes of a quad, which are its top left, top right, bottom left and bottom right pixels in turn. */
public final class Quads {
    private final Emitter emit;
    private final Operations operations;

    public Quads(Emitter emit, Operations operations) {
        this.emit = emit;
        this.operations = operations;
    }

    /** Rearranges an operand within each quad. An inactive lane gives zero. */
    Operand permute(Operand operand, int control) {
        return Emitter.areScalar(operand)
                ? operand
                : emit.perWord(operand, word -> across(Opcode.V_MOV_B32, control, emit.toVector(word)));
    }

    private Operand across(Opcode opcode, int control, Operand... sources) {
        return emit.verbatim(opcode, sources)
                .format(Format.DPP)
                .set(Field.DPP_CONTROL, control)
                .set(Field.BOUND_CONTROL, true)
                .value();
    }

    /** The change of a float along x (axis 0) or y (axis 1): in the lane's own row or column, or in the first. */
    public Operand derivative(Operand operand, int size, int axis, boolean fine) {
        Operand value = emit.toVector(operand);
        Operand near = permute(value, LaneMoves.derivative(axis, fine, false));
        int far = LaneMoves.derivative(axis, fine, true);
        return size == Integer.SIZE
                ? across(Opcode.V_SUB_F32, far, value, near)
                : operations.binary(Op.FSUB, size, permute(value, far), near);
    }
}
