package shale.backend.gcn.abi;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shale.backend.common.mir.Operand;
import shale.backend.gcn.mir.GcnBuilder;
import shale.backend.gcn.mir.Registers;
import shale.ir.api.BuiltIn;
import shale.ir.api.Shader;
import shale.ir.api.Stage;
import shale.isa.gcn.abi.Argument;
import shale.isa.gcn.abi.Argument.Kind;
import shale.isa.gcn.abi.Launch;

/**
 * The registers that a wave starts with. Of the 16 user SGPRs, the stage's own values come first, then a pointer for
 * each descriptor set or one to a table of them, and push constants take what is left.
 */
public final class Arguments {
    private static final int AXES = 3;

    private final GcnBuilder builder;
    private final List<Argument> list = new ArrayList<>();
    private final List<Operand> values = new ArrayList<>();
    private int registers;

    public Arguments(GcnBuilder builder, Shader shader, Usage usage, boolean needsScratch) {
        this.builder = builder;
        addIf(needsScratch, Kind.SCRATCH_BASE);
        addIf(shader.stage() == Stage.VERTEX && usage.readsInputs(), Kind.VERTEX_BUFFERS);
        addIf(
                (shader.stage() == Stage.VERTEX && usage.readsInputs())
                        || usage.reads(BuiltIn.VERTEX_INDEX)
                        || usage.reads(BuiltIn.BASE_VERTEX),
                Kind.BASE_VERTEX);
        addIf(usage.reads(BuiltIn.INSTANCE_INDEX) || usage.reads(BuiltIn.BASE_INSTANCE), Kind.BASE_INSTANCE);
        addIf(usage.reads(BuiltIn.DRAW_INDEX), Kind.DRAW_INDEX);
        addIf(usage.reads(BuiltIn.VIEW_INDEX), Kind.VIEW_INDEX);
        addIf(usage.readsSamplePositions(), Kind.SAMPLE_POSITIONS);
        addAxes(usage.components(BuiltIn.WORKGROUP_COUNT), Kind.WORKGROUP_COUNT);
        addSetsAndPushConstants(usage);
        addAxes(usage.components(BuiltIn.WORKGROUP_ID), Kind.WORKGROUP_ID);
        addIf(shader.stage() == Stage.COMPUTE && usage.reads(BuiltIn.SUBGROUP_ID), Kind.WORKGROUP_WAVES);
        addIf(shader.stage() == Stage.FRAGMENT, Kind.PRIMITIVE_MASK);
        addIf(needsScratch, Kind.SCRATCH_OFFSET);
    }

    private void addSetsAndPushConstants(Usage usage) {
        BitSet sets = usage.sets();
        BitSet words = usage.pushWords();
        if (sets.cardinality() < Launch.USER_SGPRS - registers) {
            addAll(sets, Kind.DESCRIPTOR_SET, Launch.USER_SGPRS);
        } else {
            addIf(true, Kind.DESCRIPTOR_SET_TABLE);
        }
        addIf(usage.indexesPushConstants() || words.cardinality() > Launch.USER_SGPRS - registers, Kind.PUSH_CONSTANTS);
        addAll(words, Kind.PUSH_CONSTANT_WORD, Launch.USER_SGPRS);
    }

    private void addAll(BitSet indices, Kind kind, int limit) {
        for (int i = indices.nextSetBit(0); i >= 0 && registers < limit; i = indices.nextSetBit(i + 1)) {
            add(new Argument(kind, i));
        }
    }

    private void addAxes(int axes, Kind kind) {
        for (int axis = 0; axis < AXES; axis++) {
            if ((axes >>> axis & 1) != 0) {
                add(new Argument(kind, axis));
            }
        }
    }

    private void addIf(boolean needed, Kind kind) {
        if (needed) {
            add(Argument.of(kind));
        }
    }

    private void add(Argument argument) {
        list.add(argument);
        values.add(builder.input(Registers.sgpr(argument.registers()), registers));
        registers += argument.registers();
    }

    public List<Argument> list() {
        return list;
    }

    /** An argument's SGPRs, or null if the stage does not get it. */
    public @Nullable Operand find(Kind kind, int index) {
        for (int i = 0; i < list.size(); i++) {
            if (list.get(i).kind() == kind && list.get(i).index() == index) {
                return values.get(i);
            }
        }
        return null;
    }

    public Operand get(Kind kind, int index) {
        return Objects.requireNonNull(find(kind, index));
    }

    public Operand get(Kind kind) {
        return get(kind, 0);
    }
}
