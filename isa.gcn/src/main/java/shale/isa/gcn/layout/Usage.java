package shale.isa.gcn.layout;

import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Attribute;
import shale.ir.api.Block;
import shale.ir.api.BuiltIn;
import shale.ir.api.Constant;
import shale.ir.api.Construct;
import shale.ir.api.Effect;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Loop;
import shale.ir.api.Placement;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.ir.api.Space;
import shale.ir.api.Stage;
import shale.isa.gcn.Chip;
import shale.isa.gcn.abi.StageSettings;
import shale.isa.gcn.abi.StageSettings.PixelInput;

/** What a shader asks of its launch. Registers are filled without gaps, so this must be known before selection. */
public final class Usage {
    /** The vertex attributes, and the varyings, that the hardware has room for. */
    public static final int LOCATIONS = 32;

    private static final int INLINE_PUSH_BYTES = 256;
    private static final int BUILT_INS = BuiltIn.values().length;

    private final BitSet sets = new BitSet();
    private final BitSet pushWords = new BitSet();
    private final int[] builtIns = new int[BUILT_INS];
    private final int[] inputs = new int[LOCATIONS];
    private final Set<PixelInput> pixelInputs = EnumSet.noneOf(PixelInput.class);
    private boolean readsInputs;
    private final Set<Intrinsic> harmlessEnds = new HashSet<>();
    private int accessedSpaces;
    private boolean indexesPushConstants;
    private boolean readsSamplePositions;
    private boolean caresForHelpers;
    private @Nullable Instruction lastQuadUser;

    /** The instruction outside all constructs that is being looked into. */
    private @Nullable Instruction outermost;

    private Usage() {}

    public static Usage of(Shader shader) {
        Usage usage = new Usage();
        for (Instruction instruction : shader.body()) {
            usage.outermost = instruction;
            usage.add(instruction);
        }
        return usage;
    }

    private void add(Instruction instruction) {
        if (instruction instanceof Intrinsic intrinsic) {
            addIntrinsic(intrinsic);
        } else if (instruction instanceof Construct construct) {
            for (Block block : construct.blocks()) {
                for (Instruction inner : block) {
                    add(inner);
                }
            }
            if (construct instanceof Loop) {
                harmlessEnds.clear();
            }
        }
    }

    private void addIntrinsic(Intrinsic intrinsic) {
        if (intrinsic.has(Role.DEREF)) {
            throw intrinsic.error("no pass has lowered this " + intrinsic.op().mnemonic());
        }
        if (intrinsic.needsQuad() || intrinsic.is(IntrinsicOp.QUAD_BROADCAST) || intrinsic.is(IntrinsicOp.QUAD_SWAP)) {
            lastQuadUser = outermost;
        }
        if (isUnsafeForHelpers(intrinsic)) {
            harmlessEnds.clear();
        }
        Space space = intrinsic.space();
        if (space != null) {
            accessedSpaces |= space.bit();
            caresForHelpers |= intrinsic.has(Role.DATA) && space != Space.LOCAL;
        }
        switch (intrinsic.op()) {
            case RESOURCE -> addSet(((Placement.Descriptor) intrinsic.variable().placement()).set());
            case LOAD_PUSH_CONSTANT -> addPushConstant(intrinsic);
            case LOAD_BUILT_IN -> {
                builtIns[intrinsic.get(Attribute.BUILT_IN)] |= 1 << intrinsic.get(Attribute.COMPONENT);
                readsInputs |= source(intrinsic.get(Attribute.BUILT_IN, BuiltIn.class)) != null;
            }
            case LOAD_INPUT, INTERPOLATE_INPUT -> addInput(intrinsic);
            case TERMINATE, DEMOTE -> {
                caresForHelpers = true;
                harmlessEnds.add(intrinsic);
            }
            default -> {}
        }
    }

    /** Whether a lane that the shader has ended could fault here, or be seen by others. */
    private static boolean isUnsafeForHelpers(Intrinsic intrinsic) {
        return intrinsic.effect() == Effect.SUBGROUP
                || intrinsic.is(IntrinsicOp.LOAD_GLOBAL)
                || (intrinsic.has(Role.RESOURCE)
                        && (isIndexed(intrinsic, Role.RESOURCE) || isIndexed(intrinsic, Role.SAMPLER)));
    }

    private static boolean isIndexed(Intrinsic access, Role role) {
        return access.has(role) && !(((Intrinsic) access.operand(role)).operand(Role.INDEX) instanceof Constant);
    }

    /**
     * Whether the lanes that a terminate or a demote ends go on as helpers. A terminate's may, if no loop or access after
     * it could go wrong for them. Shaders that sample after a discard rely on that, though no API promises it.
     */
    public boolean keepsHelpers(Intrinsic end) {
        return end.is(IntrinsicOp.DEMOTE) || (lastQuadUser != null && harmlessEnds.contains(end));
    }

    private void addSet(int set) {
        if (set < DescriptorLayout.MAX_SETS) {
            sets.set(set);
        }
    }

    private void addPushConstant(Intrinsic load) {
        if (!(load.operand(Role.ADDRESS) instanceof Constant address) || address.bits() >= INLINE_PUSH_BYTES) {
            indexesPushConstants = true;
            return;
        }
        int bytes = load.bitSize() / Byte.SIZE;
        for (int used = load.usedComponents(); used != 0; used &= used - 1) {
            int first = (int) address.bits() + Integer.numberOfTrailingZeros(used) * bytes;
            pushWords.set(first / Integer.BYTES, (first + bytes - 1) / Integer.BYTES + 1);
        }
    }

    private void addInput(Intrinsic load) {
        int location = checkedLocation(load);
        inputs[location] |= 1 << load.get(Attribute.COMPONENT);
        PixelInput barycentrics = barycentrics(load);
        readsInputs = true;
        if (barycentrics != null) {
            pixelInputs.add(barycentrics);
        }
        readsSamplePositions |= load.has(Role.SAMPLE);
    }

    /** The location of an input or an output, if the hardware has it. */
    public static int checkedLocation(Intrinsic access) {
        int location = access.get(Attribute.LOCATION);
        if (location >= LOCATIONS) {
            throw access.error("location " + location + " is past the limit of " + LOCATIONS + " inputs or outputs");
        }
        return location;
    }

    /** What a fragment input is interpolated from, or null if it is flat. */
    public static @Nullable PixelInput barycentrics(Intrinsic load) {
        Placement.Interpolation interpolation = load.get(Attribute.INTERPOLATION, Placement.Interpolation.class);
        if (interpolation == Placement.Interpolation.FLAT) {
            return null;
        }
        boolean linear = interpolation == Placement.Interpolation.NO_PERSPECTIVE;
        if (load.has(Role.OFFSET) || load.has(Role.SAMPLE)) {
            return linear ? PixelInput.LINEAR_CENTRE : PixelInput.PERSPECTIVE_PULL_MODEL;
        }
        Placement.Sampling sampling = load.is(IntrinsicOp.LOAD_INPUT)
                ? load.get(Attribute.SAMPLING, Placement.Sampling.class)
                : Placement.Sampling.CENTROID;
        return switch (sampling) {
            case CENTER -> linear ? PixelInput.LINEAR_CENTRE : PixelInput.PERSPECTIVE_CENTRE;
            case CENTROID -> linear ? PixelInput.LINEAR_CENTROID : PixelInput.PERSPECTIVE_CENTROID;
            case SAMPLE -> linear ? PixelInput.LINEAR_SAMPLE : PixelInput.PERSPECTIVE_SAMPLE;
        };
    }

    BitSet sets() {
        return sets;
    }

    /** The words of the push constants that are read at fixed offsets. */
    BitSet pushWords() {
        return pushWords;
    }

    /** Whether the push constants are read in any other way too. */
    boolean indexesPushConstants() {
        return indexesPushConstants;
    }

    boolean readsSamplePositions() {
        return readsSamplePositions || reads(BuiltIn.SAMPLE_POSITION);
    }

    public boolean reads(BuiltIn builtIn) {
        return components(builtIn) != 0;
    }

    /** The components of a built-in input that are read, as a mask. */
    public int components(BuiltIn builtIn) {
        return builtIns[builtIn.ordinal()];
    }

    /** The components that are read at a location, as a mask. */
    public int components(int location) {
        return inputs[location];
    }

    /** Whether it fetches or interpolates attributes. */
    public boolean readsInputs() {
        return readsInputs;
    }

    /** The barycentrics that the user's inputs need. The set must not be changed. */
    public Set<PixelInput> pixelInputs() {
        return pixelInputs;
    }

    public boolean accesses(Space space) {
        return (accessedSpaces & space.bit()) != 0;
    }

    /** Whether it writes memory or discards, and so must keep track of which lanes are helpers. */
    public boolean caresForHelpers() {
        return caresForHelpers;
    }

    /** The last instruction outside all constructs that reads other lanes of a quad, or holds one that does. */
    public @Nullable Instruction lastQuadUser() {
        return lastQuadUser;
    }

    /** The invocations in a workgroup. A double holds any product of three sizes closely enough. */
    public static double invocations(Shader shader) {
        double invocations = 1;
        for (int axis = 0; axis < shader.workgroupSize().size(); axis++) {
            invocations *= (double) Integer.toUnsignedLong(shader.workgroupSize(axis));
        }
        return invocations;
    }

    /** The waves in a workgroup, which is 1 in the graphics stages. */
    public static int waves(Shader shader) {
        return shader.stage() == Stage.COMPUTE ? (int) Math.ceil(invocations(shader) / Chip.WAVE_SIZE) : 1;
    }

    /** Where a fragment shader's built-in comes from, if it arrives as an attribute. */
    public static StageSettings.@Nullable Source source(BuiltIn builtIn) {
        return switch (builtIn) {
            case CLIP_DISTANCE -> StageSettings.Source.CLIP_DISTANCE;
            case CULL_DISTANCE -> StageSettings.Source.CULL_DISTANCE;
            case POINT_COORD -> StageSettings.Source.POINT_COORDINATE;
            case LAYER -> StageSettings.Source.LAYER;
            case VIEWPORT_INDEX -> StageSettings.Source.VIEWPORT;
            case PRIMITIVE_ID -> StageSettings.Source.PRIMITIVE_ID;
            default -> null;
        };
    }
}
