package shale.backend.gcn.select.image;

import java.util.Collections;
import java.util.List;
import shale.backend.common.mir.Operand;
import shale.backend.gcn.select.alu.CubeFace;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Selection;
import shale.backend.gcn.select.emit.Signs;
import shale.isa.gcn.Opcode;

/** Turns a direction and its gradients into what the sampler takes: a place from 1 to 2 on a face, and that face. */
final class CubeAddress {
    private static final double FACE_CENTRE = 1.5;
    private static final double LAYER_STRIDE = 8;

    private final Emitter emit;
    private final Signs signs;
    private final CubeFace face;

    CubeAddress(Selection selection, Operand[] direction) {
        emit = selection.emit();
        signs = selection.signs();
        face = CubeFace.of(selection, direction);
    }

    void addTo(List<Operand> address, List<Operand[]> gradients, Operand layer) {
        if (!gradients.isEmpty()) {
            addGradients(address, gradients);
        }
        Collections.addAll(address, face.coordinates(emit, FACE_CENTRE));
        if (Literals.isZero(layer)) {
            address.add(face.index());
        } else {
            // Clamping the sum would change the face, so a negative layer must not reach it.
            Operand clamped = emit.vector(Opcode.V_MAX_F32, Literals.ZERO, layer);
            address.add(emit.vector(Opcode.V_MAD_F32, clamped, real(LAYER_STRIDE), face.index()));
        }
    }

    /** The quotient rule, on the components of each gradient that the face picks from the direction. */
    private void addGradients(List<Operand> address, List<Operand[]> gradients) {
        Operand alongX = emit.vector(Opcode.V_CMP_LT_F32, face.index(), real(2));
        Operand alongZ = emit.vector(Opcode.V_CMP_GE_F32, face.index(), real(4));
        Operand notAlongY = emit.scalar(Opcode.S_OR_B64, alongX, alongZ);
        Operand sign = emit.select(emit.vector(Opcode.V_CMP_LT_F32, face.major(), Literals.ZERO), real(-1), real(1));
        for (Operand[] gradient : gradients) {
            Operand x = times(gradient[0], sign);
            Operand z = times(gradient[2], sign);
            Operand s = emit.select(alongX, negate(z), emit.select(alongZ, x, gradient[0]));
            Operand t = emit.select(notAlongY, negate(gradient[1]), z);
            Operand major = emit.select(alongX, x, emit.select(alongZ, z, times(gradient[1], sign)));
            Operand growth = times(emit.vector(Opcode.V_ADD_F32, major, major), face.scale());
            address.add(times(emit.vector(Opcode.V_MAD_F32, negate(face.s()), growth, s), face.scale()));
            address.add(times(emit.vector(Opcode.V_MAD_F32, negate(face.t()), growth, t), face.scale()));
        }
    }

    private Operand times(Operand a, Operand b) {
        return emit.vector(Opcode.V_MUL_F32, a, b);
    }

    private Operand negate(Operand a) {
        return signs.negate(a, Integer.SIZE);
    }

    private static Operand real(double value) {
        return Literals.real(value, Integer.SIZE);
    }
}
