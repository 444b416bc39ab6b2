package shale.backend.gcn.select.alu;

import shale.backend.common.mir.Operand;
import shale.backend.gcn.select.emit.BitFields;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Selection;
import shale.backend.gcn.select.emit.Values;
import shale.ir.api.Operation;
import shale.ir.api.opcode.Op;
import shale.isa.gcn.Opcode;

/** Selects conversions between numbers. */
final class Conversions {
    private final Emitter emit;
    private final Values values;
    private final BitFields fields;
    private final FloatResults results;

    Conversions(Selection selection, FloatResults results) {
        emit = selection.emit();
        values = selection.values();
        fields = selection.fields();
        this.results = results;
    }

    void select(Op op, Operation conversion) {
        Operand a = values.of(conversion.operand(0));
        int from = conversion.operandSize();
        int to = conversion.bitSize();
        switch (op) {
            case I2I, U2U -> values.define(conversion, resize(a, from, to, op == Op.I2I));
            case I2F, U2F -> toFloat(conversion, a, op == Op.I2F);
            case F2I, F2U -> values.define(conversion, toInteger(a, from, op == Op.F2I));
            default -> resizeFloat(conversion, a, from, to);
        }
    }

    private Operand resize(Operand a, int from, int to, boolean signed) {
        if (to <= from) {
            return to == from ? a : emit.words(a)[0];
        }
        Operand low = fields.extend(a, from, signed);
        if (to < Long.SIZE) {
            return low;
        }
        return emit.join(low, signed ? fields.extract(low, Integer.SIZE - 1, 1, true) : Literals.ZERO);
    }

    /** A float holds every integer that a half can, so going through one rounds only once where it matters. */
    private void toFloat(Operation conversion, Operand a, boolean signed) {
        int from = conversion.operandSize();
        Operand whole = fields.extend(a, from, signed);
        Opcode toSingle = signed ? Opcode.V_CVT_F32_I32 : Opcode.V_CVT_F32_U32;
        if (conversion.bitSize() == Long.SIZE) {
            results.finish(conversion, signed ? Opcode.V_CVT_F64_I32 : Opcode.V_CVT_F64_U32, whole);
        } else if (conversion.bitSize() == Integer.SIZE) {
            results.finish(conversion, toSingle, whole);
        } else if (from <= Short.SIZE || fields.activeBits(whole) < Short.SIZE) {
            results.finish(conversion, signed ? Opcode.V_CVT_F16_I16 : Opcode.V_CVT_F16_U16, whole);
        } else {
            results.finish(conversion, Opcode.V_CVT_F16_F32, emit.vector(toSingle, whole));
        }
    }

    private Operand toInteger(Operand a, int from, boolean signed) {
        if (from == Long.SIZE) {
            return emit.vector(signed ? Opcode.V_CVT_I32_F64 : Opcode.V_CVT_U32_F64, a);
        }
        return emit.vector(signed ? Opcode.V_CVT_I32_F32 : Opcode.V_CVT_U32_F32, asSingle(a, from));
    }

    private Operand asSingle(Operand a, int size) {
        return size == Short.SIZE ? emit.vector(Opcode.V_CVT_F32_F16, a) : a;
    }

    private void resizeFloat(Operation conversion, Operand a, int from, int to) {
        if (from == to) {
            values.define(conversion, a);
        } else if (to == Long.SIZE) {
            results.finish(conversion, Opcode.V_CVT_F64_F32, asSingle(a, from));
        } else if (to == Integer.SIZE) {
            results.finish(conversion, from == Short.SIZE ? Opcode.V_CVT_F32_F16 : Opcode.V_CVT_F32_F64, a);
        } else if (conversion.is(Op.F2F_RTZ)) {
            Operand pair = emit.vector(Opcode.V_CVT_PKRTZ_F16_F32, a, Literals.ZERO);
            values.define(conversion, fields.extended(pair, Short.SIZE, false));
        } else {
            results.finish(conversion, Opcode.V_CVT_F16_F32, a);
        }
    }
}
