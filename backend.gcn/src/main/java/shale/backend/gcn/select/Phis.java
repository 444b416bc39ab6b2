package shale.backend.gcn.select;

import java.util.ArrayList;
import java.util.List;
import shale.backend.common.mir.Operand;
import shale.backend.gcn.mir.Merge;
import shale.backend.gcn.mir.Registers;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Selection;
import shale.backend.gcn.select.emit.Uniformity;
import shale.backend.gcn.select.emit.Values;
import shale.ir.api.Effect;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.Operation;
import shale.ir.api.Phi;
import shale.ir.api.Role;
import shale.ir.api.Swizzle;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.type.BaseType;

/** Chooses the registers of phis, and brings values into them. */
final class Phis {
    private static final int SEARCH_DEPTH = 5;

    private final Emitter emit;
    private final Values values;
    private final Uniformity uniformity;

    Phis(Selection selection) {
        emit = selection.emit();
        values = selection.values();
        uniformity = selection.uniformity();
    }

    /**
     * The kinds of some phis.
     *
     * @param together whether all lanes arrive at once
     */
    List<Merge> kinds(List<Phi> phis, boolean together) {
        List<Merge> kinds = new ArrayList<>(phis.size());
        for (Phi phi : phis) {
            if (phi.width() > 1) {
                throw phi.owner().error("no pass has split this vector phi");
            }
            if (phi.bitSize() == 1) {
                kinds.add(together ? Merge.of(Registers.LANE_MASK) : Merge.LANE_MASK);
            } else if (together && uniformity.isUniform(phi) && !needsVectorUnit(phi, SEARCH_DEPTH)) {
                kinds.add(Merge.of(Registers.sgpr(Values.registers(phi))));
            } else {
                kinds.add(Merge.of(Registers.vgpr(Values.registers(phi))));
            }
        }
        return kinds;
    }

    /** Whether a uniform value is likely to be in VGPRs. A wrong guess costs a copy. */
    private boolean needsVectorUnit(Value value, int depth) {
        if (values.isDefined(value)) {
            return Registers.isVector(values.of(value));
        }
        if (depth > 0 && value instanceof Phi phi) {
            List<? extends Instruction> sources = phi.sources();
            for (int i = 0; i < Math.min(sources.size(), 2); i++) {
                if (needsVectorUnit(sources.get(i).operand(phi.index()), depth - 1)) {
                    return true;
                }
            }
        }
        if (value instanceof Operation operation) {
            return operation.opcode().result().base() == BaseType.FLOAT
                    || (depth > 0
                            && operation.is(Op.BCSEL)
                            && (needsVectorUnit(operation.operand(1), depth - 1)
                                    || needsVectorUnit(operation.operand(2), depth - 1)));
        }
        Value source = value instanceof Swizzle swizzle ? swizzle.source() : value;
        return source instanceof Intrinsic load && (load.effect() == Effect.READS || load.has(Role.COORDINATE));
    }

    /** The operands of a jump or a loop, ready for the phis that they set. */
    Operand[] sources(Instruction jump, List<Merge> kinds) {
        Operand[] sources = new Operand[jump.operandCount()];
        for (int i = 0; i < sources.length; i++) {
            Operand source = values.of(jump.operand(i));
            sources[i] = kinds.get(i).registerClass().file().equals(Registers.SCALAR) ? emit.toScalar(source) : source;
        }
        return sources;
    }

    void define(List<Phi> phis, Operand[] operands) {
        for (int i = 0; i < operands.length; i++) {
            values.define(phis.get(i), operands[i]);
        }
    }
}
