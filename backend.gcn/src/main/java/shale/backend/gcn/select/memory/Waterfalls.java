package shale.backend.gcn.select.memory;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import shale.backend.common.mir.Operand;
import shale.backend.gcn.mir.ControlFlow;
import shale.backend.gcn.mir.Merge;
import shale.backend.gcn.mir.Registers;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Selection;
import shale.backend.gcn.select.emit.Values;
import shale.ir.api.Constant;
import shale.ir.api.Effect;
import shale.ir.api.Intrinsic;
import shale.ir.api.Role;
import shale.isa.gcn.Opcode;

/**
 * Serves lanes that index an array of descriptors differently. A descriptor must be in SGPRs, so a loop takes the index
 * of the first lane that is left, and serves all that share it.
 */
public final class Waterfalls {
    private static final Role[] ROLES = {Role.RESOURCE, Role.SAMPLER};

    private final Selection selection;
    private final Emitter emit;
    private final Values values;
    private final ControlFlow flow;
    private final Descriptors descriptors;

    public Waterfalls(Selection selection, Descriptors descriptors) {
        this.selection = selection;
        emit = selection.emit();
        values = selection.values();
        flow = selection.flow();
        this.descriptors = descriptors;
    }

    public boolean isNeeded(Intrinsic access) {
        return isDivergent(access, Role.RESOURCE) || isDivergent(access, Role.SAMPLER);
    }

    private boolean isDivergent(Intrinsic access, Role role) {
        return access.has(role)
                && !(((Intrinsic) access.operand(role)).operand(Role.INDEX) instanceof Constant)
                && !selection.uniformity().isUniform(access.operand(role));
    }

    /**
     * Selects an access inside such a loop. One that reads runs in all lanes and keeps the results of some, so that
     * quads stay whole; one that writes runs only in the lanes being served.
     */
    public void select(Intrinsic access, Consumer<Intrinsic> selector) {
        List<Merge> results = Collections.nCopies(access.width(), Merge.of(Registers.vgpr(Values.registers(access))));
        List<Merge> carried = new ArrayList<>(results);
        carried.add(Merge.of(Registers.LANE_MASK));
        Operand[] state = new Operand[carried.size()];
        Arrays.fill(state, Literals.sized(0, access.bitSize()));
        int last = access.width();
        state[last] = emit.scalar(Opcode.S_MOV_B64, Registers.EXEC);
        state = flow.beginLoop(carried, state, results);
        int scope = emit.reuse().enter();
        Operand served = pinFirst(access, state[last]);
        Operand[] next = access.effect() == Effect.WRITES
                ? write(access, selector, served, results, state)
                : read(access, selector, served, state);
        for (Role role : ROLES) {
            if (access.has(role)) {
                descriptors.pin((Intrinsic) access.operand(role), null);
            }
        }
        next = Arrays.copyOf(next, last + 1);
        next[last] = emit.scalar(Opcode.S_ANDN2_B64, state[last], served);
        flow.beginUniformIf(List.of());
        flow.endArm();
        flow.beginElse();
        flow.breakLoop(Arrays.copyOf(next, last));
        flow.endIf();
        flow.continueLoop(next);
        emit.reuse().leave(scope);
        values.define(access, flow.endLoop());
    }

    /** Pins the resources to their indices in the first of the lanes, and returns the lanes that agree. */
    private Operand pinFirst(Intrinsic access, Operand lanes) {
        Operand first = emit.scalar(Opcode.S_FF1_I32_B64, lanes);
        Operand agreeing = lanes;
        for (Role role : ROLES) {
            boolean repeated = role == Role.SAMPLER
                    && access.has(role)
                    && access.operand(role).equals(access.operand(Role.RESOURCE));
            if (isDivergent(access, role) && !repeated) {
                Intrinsic resource = (Intrinsic) access.operand(role);
                Operand index = emit.toVector(values.of(resource, Role.INDEX));
                Operand chosen =
                        emit.verbatim(Opcode.V_READLANE_B32, index, first).value();
                descriptors.pin(resource, chosen);
                agreeing = emit.scalar(Opcode.S_AND_B64, agreeing, emit.vector(Opcode.V_CMP_EQ_U32, chosen, index));
            }
        }
        return agreeing;
    }

    private Operand[] read(Intrinsic access, Consumer<Intrinsic> selector, Operand served, Operand[] earlier) {
        selector.accept(access);
        Operand[] components = values.components(access);
        for (int i = 0; i < components.length; i++) {
            components[i] = emit.select(served, components[i], earlier[i]);
        }
        return components;
    }

    private Operand[] write(
            Intrinsic access, Consumer<Intrinsic> selector, Operand served, List<Merge> results, Operand[] earlier) {
        flow.beginDivergentIf(served, results);
        int scope = emit.reuse().enter();
        selector.accept(access);
        flow.endArm(values.components(access));
        emit.reuse().leave(scope);
        flow.beginElse();
        flow.endArm(Arrays.copyOf(earlier, results.size()));
        return flow.endIf();
    }
}
