package shale.ir.core.analysis;

import java.util.ArrayDeque;
import java.util.Set;
import shale.ir.api.Attribute;
import shale.ir.api.BuiltIn;
import shale.ir.api.Constant;
import shale.ir.api.Construct;
import shale.ir.api.If;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.Jump;
import shale.ir.api.Loop;
import shale.ir.api.Phi;
import shale.ir.api.Shader;
import shale.ir.api.Space;
import shale.ir.api.Use;
import shale.ir.api.Value;
import shale.ir.api.type.Type;

/**
 * Finds the values that may differ between the active lanes of a wave, and the constructs in which lanes may part. It
 * describes the shader as it was when it was made: a later value counts as divergent.
 */
public final class Divergence {
    private static final Set<BuiltIn> UNIFORM_BUILT_INS = Set.of(
            BuiltIn.BASE_VERTEX,
            BuiltIn.BASE_INSTANCE,
            BuiltIn.DRAW_INDEX,
            BuiltIn.VIEW_INDEX,
            BuiltIn.WORKGROUP_ID,
            BuiltIn.WORKGROUP_COUNT,
            BuiltIn.SUBGROUP_SIZE,
            BuiltIn.SUBGROUP_ID,
            BuiltIn.SUBGROUP_COUNT);

    private final boolean[] divergent;
    private final boolean[] holdsBreak;
    private final ArrayDeque<Value> pending = new ArrayDeque<>();

    private Divergence(Shader shader) {
        divergent = new boolean[shader.valueCount()];
        holdsBreak = new boolean[shader.valueCount()];
    }

    public static Divergence of(Shader shader) {
        Divergence analysis = new Divergence(shader);
        shader.body().walk(analysis::seed);
        for (Value value = analysis.pending.poll(); value != null; value = analysis.pending.poll()) {
            for (Use use = value.firstUse(); use != null; use = use.next()) {
                analysis.spread(use);
            }
        }
        return analysis;
    }

    /** For an if, whether lanes may take different arms; for a loop, whether they may leave it at different times. */
    public boolean isDivergent(Value value) {
        return value.id() >= divergent.length ? !(value instanceof Constant) : divergent[value.id()];
    }

    public boolean isUniform(Value value) {
        return !isDivergent(value);
    }

    /** Whether an if holds, at any depth, a break out of the loop around it. */
    public boolean holdsBreak(If construct) {
        return holdsBreak[construct.id()];
    }

    private void seed(Instruction instruction) {
        if (instruction instanceof Intrinsic intrinsic && isSource(intrinsic)) {
            mark(intrinsic);
        } else if (instruction instanceof Jump jump && jump.kind() == Jump.Kind.BREAK) {
            for (Construct around = jump.block().owner();
                    around instanceof If && !holdsBreak[around.id()];
                    around = around.block().owner()) {
                holdsBreak[around.id()] = true;
            }
        }
    }

    private void spread(Use use) {
        Instruction user = use.user();
        Phi phi = Phi.setBy(use);
        if (phi != null) {
            mark(phi);
        } else if (user instanceof If branch) {
            split(branch);
        } else if (!(user instanceof Intrinsic intrinsic && isAlwaysUniform(intrinsic))) {
            mark(user);
        }
    }

    private void split(If branch) {
        mark(branch);
        if (branch.exits().size() > 1) {
            branch.results().forEach(this::mark);
        }
        Loop loop = holdsBreak[branch.id()] ? branch.block().loop() : null;
        if (loop != null && !divergent[loop.id()]) {
            mark(loop);
            loop.results().forEach(this::mark);
        }
    }

    private void mark(Value value) {
        if (!divergent[value.id()]) {
            divergent[value.id()] = true;
            pending.add(value);
        }
    }

    private static boolean isSource(Intrinsic intrinsic) {
        return switch (intrinsic.op()) {
            case LOAD_BUILT_IN -> !UNIFORM_BUILT_INS.contains(intrinsic.get(Attribute.BUILT_IN, BuiltIn.class));
            case LOAD_DEREF ->
                intrinsic.space() == Space.LOCAL
                        || intrinsic.space() == Space.INPUT
                        || intrinsic.space() == Space.OUTPUT;
            case LOAD_INPUT, INTERPOLATE_INPUT, INTERPOLATE_DEREF, LOAD_SCRATCH, IS_HELPER, ELECT -> true;
            case INCLUSIVE_SCAN, EXCLUSIVE_SCAN -> true;
            case REDUCE -> intrinsic.get(Attribute.CLUSTER) != 0;
            case FETCH -> intrinsic.image().dimension() == Type.Dimension.SUBPASS;
            default -> intrinsic.op().has(Attribute.ATOMIC);
        };
    }

    /** An index that is not marked non-uniform is one that the source promises all lanes agree on. */
    private static boolean isAlwaysUniform(Intrinsic intrinsic) {
        return switch (intrinsic.op()) {
            case VOTE_ANY, VOTE_ALL, BALLOT, READ_FIRST, READ_LANE, REDUCE -> true;
            case RESOURCE -> intrinsic.get(Attribute.NON_UNIFORM) == 0;
            default -> false;
        };
    }
}
