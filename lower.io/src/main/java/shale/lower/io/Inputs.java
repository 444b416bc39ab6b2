package shale.lower.io;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import shale.ir.api.Attribute;
import shale.ir.api.Builder;
import shale.ir.api.Deref;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Placement;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.ir.api.Space;
import shale.ir.api.Value;
import shale.ir.api.Variable;
import shale.ir.api.opcode.Op;
import shale.ir.core.variable.Scalars;
import shale.ir.core.variable.SlotMap;

/** Replaces the reads of one shader's input variables by reads of slots. */
final class Inputs {
    private final Builder builder;
    private final Map<Variable, SlotMap> maps = new HashMap<>();
    private final List<Deref> derefs = new ArrayList<>();

    private Inputs(Shader shader) {
        builder = new Builder(shader);
    }

    static void lower(Shader shader) {
        Inputs inputs = new Inputs(shader);
        shader.body().walk(inputs::visit);
        inputs.derefs.forEach(Instruction::remove);
    }

    private void visit(Instruction instruction) {
        if (instruction instanceof Deref deref && deref.space() == Space.INPUT) {
            derefs.add(deref);
        } else if (instruction instanceof Intrinsic access && access.has(Role.DEREF) && access.space() == Space.INPUT) {
            Variable variable = Objects.requireNonNull(access.deref().variable());
            SlotMap map = maps.computeIfAbsent(variable, SlotMap::new);
            Placement.Slot placement = (Placement.Slot) variable.placement();
            builder.before(access);
            access.replaceWith(Scalars.read(builder, access.deref(), scalar -> read(access, placement, map, scalar)));
        }
    }

    private Value read(Intrinsic access, Placement.Slot placement, SlotMap map, int scalar) {
        Value low = readSlot(access, placement, map.slot(scalar));
        return access.bitSize() == Long.SIZE
                ? builder.op(Op.PACK_64_2X32_SPLIT, low, readSlot(access, placement, map.slot(scalar) + 1))
                : map.resize(builder, scalar, low, access.bitSize());
    }

    private Value readSlot(Intrinsic access, Placement.Slot placement, int slot) {
        return builder.emit(
                start(access, placement)
                        .with(Attribute.LOCATION, slot / SlotMap.PER_LOCATION)
                        .with(Attribute.COMPONENT, slot % SlotMap.PER_LOCATION)
                        .with(Attribute.INTERPOLATION, placement.interpolation()),
                32,
                1);
    }

    private static Intrinsic.Draft start(Intrinsic access, Placement.Slot placement) {
        Intrinsic.Draft load = Intrinsic.of(IntrinsicOp.LOAD_INPUT);
        if (placement.interpolation() == Placement.Interpolation.FLAT || access.is(IntrinsicOp.LOAD_DEREF)) {
            return load.with(Attribute.SAMPLING, placement.sampling());
        }
        if (!access.has(Role.OFFSET) && !access.has(Role.SAMPLE)) {
            return load.with(Attribute.SAMPLING, Placement.Sampling.CENTROID);
        }
        Role where = access.has(Role.OFFSET) ? Role.OFFSET : Role.SAMPLE;
        return Intrinsic.of(IntrinsicOp.INTERPOLATE_INPUT).with(where, access.operand(where));
    }
}
