package shale.ir.core.library;

import java.util.Arrays;
import shale.ir.api.Builder;
import shale.ir.api.BuiltIn;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;

/** The compute built-ins, from the few that the IR has. */
public final class Invocations {
    private Invocations() {}

    /** All the components of a built-in input. */
    public static Value vector(Builder builder, BuiltIn input) {
        Value[] components = new Value[input.components()];
        Arrays.setAll(components, i -> builder.builtIn(input, i));
        return builder.vector(components);
    }

    public static Value workgroupSize(Builder builder) {
        return builder.vector(builder.shader().workgroupSize().stream()
                .map(builder::specValue)
                .toArray(Value[]::new));
    }

    public static Value globalId(Builder builder) {
        Value origin = builder.op(Op.IMUL, vector(builder, BuiltIn.WORKGROUP_ID), workgroupSize(builder));
        return builder.op(Op.IADD, origin, vector(builder, BuiltIn.LOCAL_INVOCATION_ID));
    }

    public static Value localIndex(Builder builder) {
        Value index = builder.builtIn(BuiltIn.LOCAL_INVOCATION_ID, 2);
        for (int axis = 1; axis >= 0; axis--) {
            Value size = builder.specValue(builder.shader().workgroupSize().get(axis));
            index = builder.op(
                    Op.IADD, builder.op(Op.IMUL, index, size), builder.builtIn(BuiltIn.LOCAL_INVOCATION_ID, axis));
        }
        return index;
    }
}
