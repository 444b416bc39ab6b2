package shale.backend.gcn.select.alu;

import shale.backend.common.mir.Operand;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Selection;
import shale.isa.gcn.Opcode;

/**
 * Where a direction meets a cube map.
 *
 * @param index the face, as a float from 0 to 5
 * @param s the component of the direction along the face's first axis; likewise {@code t}
 * @param major twice the component that points at the face
 * @param scale the reciprocal of that one's magnitude, which brings {@code s} and {@code t} within a half of zero
 */
public record CubeFace(Operand index, Operand s, Operand t, Operand major, Operand scale) {
    public static CubeFace of(Selection selection, Operand[] direction) {
        Emitter emit = selection.emit();
        Operand major = emit.vector(Opcode.V_CUBEMA_F32, direction);
        return new CubeFace(
                emit.vector(Opcode.V_CUBEID_F32, direction),
                emit.vector(Opcode.V_CUBESC_F32, direction),
                emit.vector(Opcode.V_CUBETC_F32, direction),
                major,
                emit.vector(Opcode.V_RCP_F32, selection.signs().absolute(major, Integer.SIZE)));
    }

    /** The two coordinates on the face, whose centre is at the given value. */
    public Operand[] coordinates(Emitter emit, double centre) {
        Operand middle = Literals.real(centre, Integer.SIZE);
        return new Operand[] {
            emit.vector(Opcode.V_MAD_F32, s, scale, middle), emit.vector(Opcode.V_MAD_F32, t, scale, middle)
        };
    }
}
