package shale.backend.gcn.select.emit;

import java.util.List;
import shale.backend.common.mir.Operand;
import shale.backend.gcn.mir.ControlFlow;
import shale.ir.api.Shader;
import shale.isa.gcn.Chip;
import shale.isa.gcn.abi.Argument;

/** The state that all parts of one stage's selection share. */
public record Selection(
        Shader shader,
        Uniformity uniformity,
        Emitter emit,
        ControlFlow flow,
        Values values,
        BitFields fields,
        Signs signs,
        Inputs inputs) {
    public static Selection of(Shader shader, Chip chip, List<Argument> arguments) {
        Emitter emit = new Emitter(chip);
        return new Selection(
                shader,
                new Uniformity(shader),
                emit,
                new ControlFlow(emit.builder()),
                new Values(shader),
                new BitFields(emit),
                new Signs(emit),
                new Inputs(emit.builder(), arguments));
    }

    /** Takes the lanes of a mask out of the innermost loop, with values for the phis after it. */
    public void breakIf(Operand mask, Operand... results) {
        flow.beginDivergentIf(mask, List.of());
        flow.breakLoop(results);
        flow.beginElse();
        flow.endArm();
        flow.endIf();
    }
}
