package shale.lower.io;

import java.util.ArrayList;
import java.util.List;
import shale.ir.api.Attribute;
import shale.ir.api.Builder;
import shale.ir.api.BuiltIn;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Placement;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.ir.api.Space;
import shale.ir.api.Undefined;
import shale.ir.api.Value;
import shale.ir.api.Variable;
import shale.ir.api.opcode.Op;
import shale.ir.core.variable.Promotion;
import shale.ir.core.variable.SlotMap;

/** Keeps one shader's outputs in values, and stores each slot that was written once, at the end. */
final class Outputs {
    private Outputs() {}

    static void lower(Shader shader) {
        List<Variable> outputs = new ArrayList<>(shader.variables());
        outputs.removeIf(variable -> variable.space() != Space.OUTPUT);
        Promotion values = Promotion.of(shader, outputs);
        Builder builder = new Builder(shader);
        for (Variable variable : outputs) {
            SlotMap map = new SlotMap(variable);
            for (int scalar = 0; scalar < map.size(); scalar++) {
                Value value = values.finalValue(variable, scalar);
                if (value != null && !(value instanceof Undefined)) {
                    builder.setPosition(value instanceof Instruction source ? source.position() : variable.position());
                    store(builder, variable, map, scalar, value);
                }
            }
        }
    }

    private static void store(Builder builder, Variable variable, SlotMap map, int scalar, Value value) {
        Value[] words = value.bitSize() == Long.SIZE
                ? new Value[] {
                    builder.op(Op.UNPACK_64_2X32_SPLIT_X, value), builder.op(Op.UNPACK_64_2X32_SPLIT_Y, value)
                }
                : new Value[] {map.resize(builder, scalar, value, 32)};
        for (int i = 0; i < words.length; i++) {
            int slot = map.slot(scalar) + i;
            Intrinsic.Draft store = variable.placement() instanceof Placement.Slot placement
                    ? Intrinsic.of(IntrinsicOp.STORE_OUTPUT)
                            .with(Attribute.LOCATION, slot / SlotMap.PER_LOCATION)
                            .with(Attribute.COMPONENT, slot % SlotMap.PER_LOCATION)
                            .with(Attribute.BLEND_INDEX, placement.blendIndex())
                    : Intrinsic.of(IntrinsicOp.STORE_BUILT_IN)
                            .with(Attribute.BUILT_IN, (BuiltIn) variable.placement())
                            .with(Attribute.COMPONENT, scalar);
            builder.emit(store.with(Role.DATA, words[i]));
        }
    }
}
