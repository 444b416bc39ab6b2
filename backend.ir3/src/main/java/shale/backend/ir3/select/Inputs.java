package shale.backend.ir3.select;

import static shale.backend.ir3.mir.Files.FULL;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import shale.backend.common.mir.Constant;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.Register;
import shale.backend.common.mir.Value;
import shale.backend.ir3.mir.Files;
import shale.backend.ir3.mir.Ir3Instruction;
import shale.ir.api.Attribute;
import shale.ir.api.BuiltIn;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Placement;
import shale.ir.api.Shader;
import shale.ir.api.Stage;
import shale.ir.api.source.CompileException;
import shale.isa.ir3.Alu;
import shale.isa.ir3.DataType;
import shale.isa.ir3.Ir3Op;
import shale.isa.ir3.Memory;
import shale.isa.ir3.abi.Chip;
import shale.isa.ir3.abi.Launch;
import shale.isa.ir3.abi.Launch.BuiltInSignal;
import shale.isa.ir3.abi.Launch.Signal;

/** Selects what arrives in registers and constants: vertex attributes and most built-ins. */
final class Inputs {
    /** The locations of attributes and of varyings. */
    static final int LOCATIONS = 32;

    private static final int AXES = 3;
    private static final int MAX_SAMPLES = 4;

    /** A fragment's x and y arrive as integers, in sixteenths of a pixel. */
    private static final double SUBPIXELS = 16;

    private final Selection selection;
    private final Shader shader;
    private final Emitter emit;
    private final Booleans booleans;
    private final Map<Value, List<Signal>> vectors = new LinkedHashMap<>();
    private final Map<Signal, Operand> registers = new HashMap<>();
    private final List<Launch.Input> shared = new ArrayList<>();

    /** Takes the vectors apart at the start, so that each component is free to die by itself. */
    Inputs(Selection selection, Booleans booleans, Usage usage, boolean prefetches) {
        this.selection = selection;
        shader = selection.shader();
        emit = selection.emit();
        this.booleans = booleans;
        if (prefetches) {
            vectors.put(emit.builder().input(Files.vector(FULL, 2), 0), weights(true, Placement.Sampling.CENTER));
        }
        int[] widths = new int[LOCATIONS];
        for (Intrinsic load : usage.inputs()) {
            if (shader.stage() == Stage.VERTEX && load.is(IntrinsicOp.LOAD_INPUT)) {
                widths[location(load)] = Math.max(widths[location(load)], load.get(Attribute.COMPONENT) + 1);
            } else if (Usage.loads(load, BuiltIn.FRAG_COORD) || load.is(IntrinsicOp.INTERPOLATE_INPUT)) {
                arrive(4, component -> new BuiltInSignal(BuiltIn.FRAG_COORD, component));
            }
        }
        for (int location = 0; location < LOCATIONS; location++) {
            int first = 4 * location;
            if (widths[location] > 0) {
                arrive(widths[location], component -> new Launch.SlotSignal(first + component));
            }
        }
        if (shader.stage() == Stage.COMPUTE) {
            arrive(AXES, axis -> new BuiltInSignal(BuiltIn.LOCAL_INVOCATION_ID, axis));
        }
    }

    static int location(Intrinsic access) {
        int location = access.get(Attribute.LOCATION);
        if (location >= LOCATIONS) {
            throw access.error("location " + location + " is past the limit of " + LOCATIONS + " inputs or outputs");
        }
        return location;
    }

    static List<Signal> weights(boolean perspective, Placement.Sampling sampling) {
        return List.of(new Launch.Weight(perspective, sampling, 0), new Launch.Weight(perspective, sampling, 1));
    }

    static boolean isDriverConstant(BuiltIn builtIn) {
        return switch (builtIn) {
            case WORKGROUP_COUNT, BASE_VERTEX, BASE_INSTANCE, DRAW_INDEX -> true;
            default -> false;
        };
    }

    Map<Value, List<Signal>> vectors() {
        return vectors;
    }

    List<Launch.Input> fixed() {
        List<Launch.Input> fixed = new ArrayList<>(shared);
        fixed.addAll(emit.constants().inputs());
        return fixed;
    }

    /** Signals that the hardware puts in adjacent registers. */
    Value vector(List<Signal> signals) {
        for (Map.Entry<Value, List<Signal>> known : vectors.entrySet()) {
            if (known.getValue().equals(signals)) {
                return known.getKey();
            }
        }
        Value value = emit.builder().input(Files.vector(FULL, signals.size()), Register.NONE);
        vectors.put(value, signals);
        return value;
    }

    private void arrive(int count, IntFunction<Signal> signal) {
        if (registers.containsKey(signal.apply(0))) {
            return;
        }
        List<Signal> signals = new ArrayList<>(Collections.nCopies(count, signal.apply(0)));
        for (int i = 1; i < count; i++) {
            signals.set(i, signal.apply(i));
        }
        Operand[] parts = emit.parts(vector(signals), FULL);
        for (int i = 0; i < count; i++) {
            registers.put(signals.get(i), parts[i]);
        }
    }

    Operand component(BuiltIn builtIn, int component) {
        return Objects.requireNonNull(registers.get(new BuiltInSignal(builtIn, component)));
    }

    Operand scalar(BuiltIn builtIn) {
        return vector(List.of(new BuiltInSignal(builtIn, 0)));
    }

    Operand attribute(Intrinsic load) {
        int slot = 4 * location(load) + load.get(Attribute.COMPONENT);
        return Objects.requireNonNull(registers.get(new Launch.SlotSignal(slot)));
    }

    /** Helpers cover no sample. */
    Operand isHelper() {
        return emit.compare(Alu.Condition.EQ, scalar(BuiltIn.SAMPLE_MASK), Emitter.ZERO);
    }

    void builtIn(Intrinsic load) {
        BuiltIn builtIn = load.get(Attribute.BUILT_IN, BuiltIn.class);
        switch (builtIn) {
            case FRONT_FACING -> booleans.define(load, scalar(builtIn));
            case HELPER_INVOCATION -> booleans.define(load, isHelper());
            default -> selection.values().define(load, number(load, builtIn, load.get(Attribute.COMPONENT)));
        }
    }

    private Operand number(Intrinsic load, BuiltIn builtIn, int component) {
        return switch (builtIn) {
            case WORKGROUP_COUNT, BASE_VERTEX, BASE_INSTANCE, DRAW_INDEX ->
                Files.constant(emit.constants().input(new BuiltInSignal(builtIn, component)), FULL);
            case VERTEX_INDEX, INSTANCE_INDEX, VIEW_INDEX, SAMPLE_ID, SAMPLE_MASK -> scalar(builtIn);
            case LOCAL_INVOCATION_ID -> component(builtIn, component);
            case WORKGROUP_ID -> workgroupId(component);
            case FRAG_COORD -> coordinate(component);
            case SAMPLE_POSITION -> samplePosition(scalar(BuiltIn.SAMPLE_ID))[component];
            case SUBGROUP_SIZE -> Constant.of32(Chip.WAVE_SIZE);
            case SUBGROUP_COUNT -> Constant.of32(Chip.waves(shader));
            case SUBGROUP_ID -> emit.index(Ir3Op.ASHR_B, localIndex(), Integer.numberOfTrailingZeros(Chip.WAVE_SIZE));
            case SUBGROUP_INVOCATION -> lane(load);
            default -> throw lacks(load, "the input " + builtIn.name().toLowerCase(Locale.ROOT) + " in this stage");
        };
    }

    private CompileException lacks(Intrinsic user, String what) {
        return user.error(selection.chip().target() + " does not support " + what);
    }

    private Operand workgroupId(int axis) {
        for (int i = shared.size(); i < AXES; i++) {
            shared.add(new Launch.Input(
                    new BuiltInSignal(BuiltIn.WORKGROUP_ID, i),
                    false,
                    Files.shared(i).index()));
        }
        return Files.shared(axis);
    }

    private Operand coordinate(int axis) {
        Operand given = component(BuiltIn.FRAG_COORD, axis);
        if (axis >= 2) {
            return axis == 2 ? given : emit.op(Ir3Op.RCP, given);
        }
        Operand pixels =
                emit.op(Ir3Op.MUL_F, emit.convert(DataType.U32, DataType.F32, given), Emitter.real(1 / SUBPIXELS));
        boolean integer = shader.flags().contains(Shader.Flag.PIXEL_CENTER_INTEGER);
        return integer ? emit.op(Ir3Op.ADD_F, pixels, Emitter.real(-0.5)) : pixels;
    }

    /** The driver lists x and y of each sample in constants. */
    Operand[] samplePosition(Operand sample) {
        int first = emit.constants().input(new BuiltInSignal(BuiltIn.SAMPLE_POSITION, 0));
        for (int i = 1; i < 2 * MAX_SAMPLES; i++) {
            emit.constants().input(new BuiltInSignal(BuiltIn.SAMPLE_POSITION, i));
        }
        Operand index = emit.index(Ir3Op.SHL_B, emit.index(Ir3Op.AND_B, sample, MAX_SAMPLES - 1), 1);
        return emit.indexedConstants(first, index, 2);
    }

    private Operand localIndex() {
        Operand index = component(BuiltIn.LOCAL_INVOCATION_ID, 0);
        int stride = 1;
        for (int axis = 1; axis < AXES; axis++) {
            stride *= shader.workgroupSize(axis - 1);
            if (shader.workgroupSize(axis) > 1) {
                Operand id = component(BuiltIn.LOCAL_INVOCATION_ID, axis);
                index = emit.op(Ir3Op.MAD_S24, Constant.of32(stride), id, index);
            }
        }
        return index;
    }

    /** A workgroup's invocations fill its waves in order. Other stages need getfiberid. */
    Operand lane(Intrinsic user) {
        if (shader.stage() == Stage.COMPUTE) {
            return emit.index(Ir3Op.AND_B, localIndex(), Chip.WAVE_SIZE - 1);
        }
        if (!selection.chip().hasFiberId()) {
            throw lacks(user, "a subgroup's lane numbers outside compute shaders");
        }
        return emit.add(new Ir3Instruction(Ir3Op.GETFIBERID, emit.newValue(FULL)).set(Memory.TYPE, DataType.U32))
                .value();
    }
}
