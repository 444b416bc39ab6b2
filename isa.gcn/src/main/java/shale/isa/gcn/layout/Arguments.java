package shale.isa.gcn.layout;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import shale.ir.api.BuiltIn;
import shale.ir.api.Stage;
import shale.isa.gcn.abi.Argument;
import shale.isa.gcn.abi.Argument.Kind;
import shale.isa.gcn.abi.Launch;

/**
 * Chooses the SGPRs that a wave starts with. Of the 16 user SGPRs, the stage's own values come first, then a pointer
 * for each descriptor set or one to a table of them, then push constants. What is left makes pointers whole.
 */
public final class Arguments {
    private static final int AXES = 3;

    private Arguments() {}

    /** The arguments in the order of their registers. A pointer that has its high half is in an aligned pair. */
    public static List<Argument> of(Stage stage, Usage usage, boolean needsScratch) {
        List<Argument> pointers = new ArrayList<>();
        List<Argument> words = new ArrayList<>();
        boolean fetches = stage == Stage.VERTEX && usage.readsInputs();
        addIf(pointers, fetches, Kind.VERTEX_BUFFERS);
        addIf(pointers, usage.readsSamplePositions(), Kind.SAMPLE_POSITIONS);
        addIf(
                words,
                fetches || usage.reads(BuiltIn.VERTEX_INDEX) || usage.reads(BuiltIn.BASE_VERTEX),
                Kind.BASE_VERTEX);
        addIf(words, usage.reads(BuiltIn.INSTANCE_INDEX) || usage.reads(BuiltIn.BASE_INSTANCE), Kind.BASE_INSTANCE);
        addIf(words, usage.reads(BuiltIn.DRAW_INDEX), Kind.DRAW_INDEX);
        addIf(words, usage.reads(BuiltIn.VIEW_INDEX), Kind.VIEW_INDEX);
        addAxes(words, usage.components(BuiltIn.WORKGROUP_COUNT), Kind.WORKGROUP_COUNT);
        int room = Launch.USER_SGPRS
                - (needsScratch ? Argument.of(Kind.SCRATCH_BASE).registers() : 0);
        addSets(pointers, usage.sets(), room - pointers.size() - words.size());
        BitSet pushed = usage.pushWords();
        boolean overflows = pointers.size() + words.size() + pushed.cardinality() > room;
        addIf(pointers, usage.indexesPushConstants() || overflows, Kind.PUSH_CONSTANTS);
        addAll(words, pushed, Kind.PUSH_CONSTANT_WORD, room - pointers.size());

        List<Argument> all = new ArrayList<>();
        addIf(all, needsScratch, Kind.SCRATCH_BASE);
        int spare = room - pointers.size() - words.size();
        for (Argument pointer : pointers) {
            all.add(pointer);
            addIf(all, spare-- > 0, Kind.POINTER_HIGH);
        }
        all.addAll(words);
        addAxes(all, usage.components(BuiltIn.WORKGROUP_ID), Kind.WORKGROUP_ID);
        addIf(all, stage == Stage.COMPUTE && usage.reads(BuiltIn.SUBGROUP_ID), Kind.WORKGROUP_WAVES);
        addIf(all, stage == Stage.FRAGMENT, Kind.PRIMITIVE_MASK);
        addIf(all, needsScratch, Kind.SCRATCH_OFFSET);
        return all;
    }

    /** One register is kept for a pointer to the push constants. */
    private static void addSets(List<Argument> pointers, BitSet sets, int room) {
        if (sets.cardinality() < room) {
            addAll(pointers, sets, Kind.DESCRIPTOR_SET, Launch.USER_SGPRS);
        } else {
            pointers.add(Argument.of(Kind.DESCRIPTOR_SET_TABLE));
        }
    }

    private static void addAll(List<Argument> list, BitSet indices, Kind kind, int limit) {
        for (int i = indices.nextSetBit(0); i >= 0 && list.size() < limit; i = indices.nextSetBit(i + 1)) {
            list.add(new Argument(kind, i));
        }
    }

    private static void addAxes(List<Argument> list, int axes, Kind kind) {
        for (int axis = 0; axis < AXES; axis++) {
            if ((axes >>> axis & 1) != 0) {
                list.add(new Argument(kind, axis));
            }
        }
    }

    private static void addIf(List<Argument> list, boolean needed, Kind kind) {
        if (needed) {
            list.add(Argument.of(kind));
        }
    }

    /** Where in a list an argument is, or -1. */
    public static int indexOf(List<Argument> arguments, Kind kind, int index) {
        for (int i = 0; i < arguments.size(); i++) {
            if (arguments.get(i).kind() == kind && arguments.get(i).index() == index) {
                return i;
            }
        }
        return -1;
    }

    /** Whether the argument at a place in a list is a pointer that its high half follows. */
    public static boolean isWhole(List<Argument> arguments, int place) {
        return place + 1 < arguments.size() && arguments.get(place + 1).kind() == Kind.POINTER_HIGH;
    }
}
