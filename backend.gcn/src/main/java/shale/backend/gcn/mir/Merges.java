package shale.backend.gcn.mir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import shale.backend.common.mir.Constant;
import shale.backend.common.mir.Instruction;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.Pseudo;
import shale.backend.common.mir.Register;
import shale.backend.common.mir.Undefined;
import shale.backend.common.mir.Value;
import shale.backend.common.mir.Variable;
import shale.isa.gcn.Format;
import shale.isa.gcn.Opcode;

/** The variables behind a construct's phis. */
final class Merges {
    static final Constant NO_LANES = Constant.of64(0);
    private static final Constant ALL_LANES = Constant.of64(-1);
    private static final int SEARCH_LIMIT = 16;

    private final GcnBuilder builder;
    private final List<Merge> kinds;
    private final List<Variable> variables = new ArrayList<>();
    private final boolean accumulates;

    /**
     * Declares the variables.
     *
     * @param accumulates whether lanes arrive in several groups, each adding its bits to lane masks that start empty
     */
    Merges(GcnBuilder builder, List<Merge> kinds, boolean accumulates) {
        this.builder = builder;
        this.kinds = kinds;
        this.accumulates = accumulates;
        for (Merge kind : kinds) {
            Variable variable = builder.declare(kind.registerClass());
            variables.add(variable);
            if (accumulates && kind.perLane()) {
                builder.write(variable, builder.copy(Registers.LANE_MASK, NO_LANES));
            }
        }
    }

    List<Variable> variables() {
        return variables;
    }

    void write(Operand[] values) {
        for (int i = 0; i < values.length; i++) {
            Variable variable = variables.get(i);
            Operand value = values[i] instanceof Register mask ? builder.value(Opcode.S_MOV_B64, mask) : values[i];
            builder.write(variable, accumulates && kinds.get(i).perLane() ? add(builder.read(variable), value) : value);
        }
    }

    Operand[] read() {
        Operand[] values = new Operand[variables.size()];
        Arrays.setAll(values, i -> builder.read(variables.get(i)));
        return values;
    }

    void release() {
        builder.release(variables.size());
    }

    /** Each lane arrives once, so its bit is still clear. */
    private Operand add(Operand gathered, Operand mask) {
        if (isEmpty(mask) || mask instanceof Undefined) {
            return gathered;
        }
        if (mask.equals(ALL_LANES)) {
            return builder.value(Opcode.S_OR_B64, gathered, Registers.EXEC);
        }
        Operand active = isFreshComparison(mask) ? mask : builder.value(Opcode.S_AND_B64, mask, Registers.EXEC);
        return isEmpty(gathered) ? active : builder.value(Opcode.S_OR_B64, gathered, active);
    }

    private static boolean isEmpty(Operand mask) {
        return mask.equals(NO_LANES)
                || (mask instanceof Value value
                        && Pseudo.is(value.definition(), Pseudo.Kind.COLLECT)
                        && value.definition().operand(0).equals(NO_LANES));
    }

    /** Whether a mask was just made by a comparison under this exec, and so has no bits outside it. */
    private boolean isFreshComparison(Operand mask) {
        List<Instruction> block = builder.block().instructions();
        return mask instanceof Value value
                && value.definition() instanceof GcnInstruction definition
                && definition.opcode().format() == Format.VOPC
                && definition.lanes() == GcnInstruction.Lanes.ACTIVE
                && block.subList(Math.max(0, block.size() - SEARCH_LIMIT), block.size())
                        .contains(definition);
    }
}
