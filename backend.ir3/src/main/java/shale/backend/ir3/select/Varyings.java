package shale.backend.ir3.select;

import static shale.backend.ir3.mir.Files.FULL;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.Value;
import shale.backend.ir3.mir.Ir3Instruction;
import shale.ir.api.Attribute;
import shale.ir.api.BuiltIn;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Placement.Interpolation;
import shale.ir.api.Placement.Sampling;
import shale.ir.api.Role;
import shale.ir.api.Stage;
import shale.ir.api.type.BaseType;
import shale.isa.ir3.Alu;
import shale.isa.ir3.Ir3Op;
import shale.isa.ir3.Source;
import shale.isa.ir3.abi.Launch;
import shale.isa.ir3.abi.Launch.Signal;

/** Interpolates a fragment shader's inputs. Their positions are packed, in the order of their locations. */
final class Varyings {
    private static final int MAX_POSITIONS = 128;

    private final Selection selection;
    private final Emitter emit;
    private final Values values;
    private final FloatArithmetic floats;
    private final Inputs inputs;
    private final List<Signal> positions = new ArrayList<>();

    /** What is linear on the screen: the weights, divided by w if they are perspective, and then 1 / w. */
    private final Map<Interpolation, List<Plane>> planes = new EnumMap<>(Interpolation.class);

    private record Plane(Operand centre, Operand alongX, Operand alongY) {}

    /** The slopes are taken here, while whole quads are sure to be active. */
    Varyings(Selection selection, FloatArithmetic floats, Inputs inputs, Usage usage) {
        this.selection = selection;
        emit = selection.emit();
        values = selection.values();
        this.floats = floats;
        this.inputs = inputs;
        for (Intrinsic load : usage.inputs()) {
            Signal signal = signal(load);
            if (signal != null && !positions.contains(signal)) {
                if (positions.size() == MAX_POSITIONS) {
                    throw load.error("there are more than " + MAX_POSITIONS + " components of inputs");
                }
                positions.add(signal);
            }
            if (isShifted(load)) {
                planes.computeIfAbsent(interpolation(load), this::planes);
            }
        }
        positions.sort(Comparator.comparingInt(
                signal -> signal instanceof Launch.SlotSignal slot ? slot.slot() : Integer.MAX_VALUE));
    }

    List<Signal> positions() {
        return positions;
    }

    /** The varying that an intrinsic reads, if it reads one. */
    @Nullable
    Signal signal(Intrinsic load) {
        if (selection.shader().stage() != Stage.FRAGMENT) {
            return null;
        }
        int component = load.get(Attribute.COMPONENT);
        if (!load.is(IntrinsicOp.LOAD_BUILT_IN)) {
            return new Launch.SlotSignal(4 * Inputs.location(load) + component);
        }
        BuiltIn builtIn = load.get(Attribute.BUILT_IN, BuiltIn.class);
        return switch (builtIn) {
            case CLIP_DISTANCE, CULL_DISTANCE, POINT_COORD, LAYER, VIEWPORT_INDEX, PRIMITIVE_ID ->
                new Launch.BuiltInSignal(builtIn, component);
            default -> null;
        };
    }

    private static Interpolation interpolation(Intrinsic load) {
        if (load.is(IntrinsicOp.LOAD_BUILT_IN)) {
            boolean real = load.get(Attribute.BUILT_IN, BuiltIn.class).base() == BaseType.FLOAT;
            return real ? Interpolation.SMOOTH : Interpolation.FLAT;
        }
        return load.get(Attribute.INTERPOLATION, Interpolation.class);
    }

    private static boolean isShifted(Intrinsic load) {
        return (load.has(Role.OFFSET) || load.has(Role.SAMPLE)) && interpolation(load) != Interpolation.FLAT;
    }

    void select(Intrinsic load) {
        Source position = new Source(Source.Kind.IMMEDIATE, positions.indexOf(signal(load)));
        boolean flat = interpolation(load) == Interpolation.FLAT;
        Ir3Instruction read = new Ir3Instruction(flat ? Ir3Op.FLAT_B : Ir3Op.BARY_F, emit.newValue(FULL))
                .set(Alu.FULL, true)
                .source(0, position);
        values.define(
                load,
                emit.add(flat ? read.source(1, position) : read.source(1, weights(load)))
                        .value());
    }

    private Value weights(Intrinsic load) {
        if (isShifted(load)) {
            return shifted(Objects.requireNonNull(planes.get(interpolation(load))), offset(load));
        }
        Sampling sampling = load.is(IntrinsicOp.LOAD_INPUT)
                ? load.get(Attribute.SAMPLING, Sampling.class)
                : load.is(IntrinsicOp.INTERPOLATE_INPUT) ? Sampling.CENTROID : Sampling.CENTER;
        return weights(interpolation(load), sampling);
    }

    private Value weights(Interpolation interpolation, Sampling sampling) {
        return inputs.vector(Inputs.weights(interpolation == Interpolation.SMOOTH, sampling));
    }

    private Operand[] offset(Intrinsic load) {
        if (load.has(Role.OFFSET)) {
            return values.words(load, Role.OFFSET);
        }
        Operand[] position = inputs.samplePosition(values.of(load, Role.SAMPLE));
        Operand corner = Emitter.real(-0.5);
        return new Operand[] {emit.op(Ir3Op.ADD_F, position[0], corner), emit.op(Ir3Op.ADD_F, position[1], corner)};
    }

    private List<Plane> planes(Interpolation interpolation) {
        Operand[] weights = emit.parts(weights(interpolation, Sampling.CENTER), FULL);
        if (interpolation != Interpolation.SMOOTH) {
            return List.of(plane(weights[0]), plane(weights[1]));
        }
        Operand inverseW = emit.op(Ir3Op.RCP, inputs.component(BuiltIn.FRAG_COORD, 3));
        return List.of(
                plane(emit.op(Ir3Op.MUL_F, weights[0], inverseW)),
                plane(emit.op(Ir3Op.MUL_F, weights[1], inverseW)),
                plane(inverseW));
    }

    private Plane plane(Operand centre) {
        return new Plane(
                centre, Subgroups.exchange(emit, Ir3Op.DSX, centre), Subgroups.exchange(emit, Ir3Op.DSY, centre));
    }

    private Value shifted(List<Plane> linear, Operand[] offset) {
        return (Value) emit.once(List.of(linear, offset[0], offset[1]), () -> {
            Operand[] moved = new Operand[linear.size()];
            for (int i = 0; i < moved.length; i++) {
                Plane plane = linear.get(i);
                moved[i] = step(offset[1], plane.alongY(), step(offset[0], plane.alongX(), plane.centre()));
            }
            if (moved.length == 2) {
                return emit.vector(moved);
            }
            Operand w = emit.op(Ir3Op.RCP, moved[2]);
            return emit.vector(emit.op(Ir3Op.MUL_F, moved[0], w), emit.op(Ir3Op.MUL_F, moved[1], w));
        });
    }

    private Operand step(Operand distance, Operand slope, Operand start) {
        return floats.multiplyAdd(Signed.of(distance), Signed.of(slope), Signed.of(start))
                .value();
    }
}
