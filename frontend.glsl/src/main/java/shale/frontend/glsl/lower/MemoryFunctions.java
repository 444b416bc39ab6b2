package shale.frontend.glsl.lower;

import java.util.Objects;
import shale.frontend.glsl.builtin.ImageFunction;
import shale.frontend.glsl.builtin.MemoryFunction;
import shale.frontend.glsl.type.Scalar;
import shale.ir.api.AtomicOp;
import shale.ir.api.Attribute;
import shale.ir.api.Builder;
import shale.ir.api.Deref;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Role;
import shale.ir.api.Scope;
import shale.ir.api.Space;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.type.Access;

/** The functions on images, the atomic functions and the barriers. */
record MemoryFunctions(BuiltInCall call) {
    private static final int BUFFERS = Space.STORAGE_BUFFER.bit() | Space.GLOBAL.bit();
    private static final int EVERYTHING = BUFFERS | Space.IMAGE.bit() | Space.SHARED.bit();

    Value image(ImageFunction function) {
        Builder builder = call.builder();
        Intrinsic image = call.lowering()
                .places
                .resource(Constructions.descriptors(call.arguments().get(0)));
        return switch (function) {
            case SIZE ->
                builder.emit(
                        Intrinsic.of(IntrinsicOp.IMAGE_SIZE).with(Role.RESOURCE, image),
                        32,
                        call.result().rows());
            case SAMPLES -> builder.emit(Intrinsic.of(IntrinsicOp.IMAGE_SAMPLES).with(Role.RESOURCE, image), 32, 1);
            case SUBPASS_LOAD ->
                builder.emit(onTexel(IntrinsicOp.FETCH, image, builder.shader().constant(32, new long[2])), 32, 4);
            case LOAD -> builder.emit(onTexel(IntrinsicOp.IMAGE_LOAD, image, call.value("P")), 32, 4);
            case STORE ->
                builder.emit(
                        onTexel(IntrinsicOp.IMAGE_STORE, image, call.value("P")).with(Role.DATA, call.value("data")));
            default -> atomic(onTexel(IntrinsicOp.IMAGE_ATOMIC, image, call.value("P")), function.name());
        };
    }

    private Intrinsic.Draft onTexel(IntrinsicOp op, Intrinsic image, Value coordinate) {
        Intrinsic.Draft draft = Intrinsic.of(op).with(Role.RESOURCE, image).with(Role.COORDINATE, coordinate);
        if (op.has(Attribute.ACCESS)) {
            draft.with(Attribute.ACCESS, image.variable().flags() & Access.ALL);
        }
        return call.has("sample") ? draft.with(Role.SAMPLE, call.value("sample")) : draft;
    }

    /** The data is the last argument, and what a swap expects is the one before it. */
    private Value atomic(Intrinsic.Draft draft, String name) {
        Scalar scalar = call.result().scalar();
        int last = call.arguments().size() - 1;
        AtomicOp op = switch (name) {
            case "ATOMIC_ADD" -> scalar.isFloat() ? AtomicOp.FLOAT_ADD : AtomicOp.ADD;
            case "ATOMIC_MIN" -> scalar.isSigned() ? AtomicOp.SIGNED_MIN : AtomicOp.UNSIGNED_MIN;
            case "ATOMIC_MAX" -> scalar.isSigned() ? AtomicOp.SIGNED_MAX : AtomicOp.UNSIGNED_MAX;
            case "ATOMIC_AND" -> AtomicOp.AND;
            case "ATOMIC_OR" -> AtomicOp.OR;
            case "ATOMIC_XOR" -> AtomicOp.XOR;
            case "ATOMIC_EXCHANGE" -> AtomicOp.EXCHANGE;
            default -> AtomicOp.COMPARE_EXCHANGE;
        };
        if (op == AtomicOp.COMPARE_EXCHANGE) {
            draft.with(Role.EXPECTED, call.value(last - 1));
        }
        return call.builder()
                .emit(draft.with(Role.DATA, call.value(last)).with(Attribute.ATOMIC, op), scalar.bitSize(), 1);
    }

    Value memory(MemoryFunction function) {
        return switch (function) {
            case BARRIER -> barrier(Scope.WORKGROUP, Scope.WORKGROUP, Space.SHARED.bit());
            case GROUP_MEMORY_BARRIER -> barrier(Scope.NONE, Scope.WORKGROUP, EVERYTHING);
            case MEMORY_BARRIER_SHARED -> barrier(Scope.NONE, Scope.WORKGROUP, Space.SHARED.bit());
            case MEMORY_BARRIER -> barrier(Scope.NONE, Scope.DEVICE, EVERYTHING);
            case MEMORY_BARRIER_BUFFER, MEMORY_BARRIER_ATOMIC_COUNTER -> barrier(Scope.NONE, Scope.DEVICE, BUFFERS);
            case MEMORY_BARRIER_IMAGE -> barrier(Scope.NONE, Scope.DEVICE, Space.IMAGE.bit());
            case SUBGROUP_BARRIER -> barrier(Scope.SUBGROUP, Scope.SUBGROUP, EVERYTHING);
            case SUBGROUP_MEMORY_BARRIER -> barrier(Scope.NONE, Scope.SUBGROUP, EVERYTHING);
            case SUBGROUP_MEMORY_BARRIER_BUFFER -> barrier(Scope.NONE, Scope.SUBGROUP, BUFFERS);
            case SUBGROUP_MEMORY_BARRIER_IMAGE -> barrier(Scope.NONE, Scope.SUBGROUP, Space.IMAGE.bit());
            case SUBGROUP_MEMORY_BARRIER_SHARED -> barrier(Scope.NONE, Scope.SUBGROUP, Space.SHARED.bit());
            case TIME -> call.builder().emit(Intrinsic.of(IntrinsicOp.CLOCK), 64, 1);
            case ATOMIC_COUNTER -> addToCounter(call.builder().int32(0));
            case ATOMIC_COUNTER_INCREMENT -> addToCounter(call.builder().int32(1));
            case ATOMIC_COUNTER_DECREMENT -> {
                // It alone returns the new value.
                Value step = call.builder().int32(-1);
                yield call.builder().op(Op.IADD, addToCounter(step), step);
            }
            case ATOMIC_COUNTER_SUBTRACT -> addToCounter(call.builder().op(Op.INEG, call.value(1)));
            default -> {
                if (function.name().startsWith("ATOMIC_COUNTER")) {
                    yield atomic(onCounter(), function.name().replace("_COUNTER", ""));
                }
                if (!(call.arguments().get(0) instanceof Datum.Located located
                        && located.place() instanceof Place.Memory memory)) {
                    throw call.unsupported("'" + function + "' on this operand");
                }
                yield atomic(Builder.access(IntrinsicOp.ATOMIC_DEREF, memory.deref()), function.name());
            }
        };
    }

    private Intrinsic.Draft onCounter() {
        Builder builder = call.builder();
        Place.Descriptors counter = Constructions.descriptors(call.arguments().get(0));
        Deref words = builder.member(
                builder.deref(Objects.requireNonNull(counter.tree().variable())), 0);
        return Builder.access(IntrinsicOp.ATOMIC_DEREF, builder.element(words, counter.index()));
    }

    private Value addToCounter(Value step) {
        return call.builder().emit(onCounter().with(Role.DATA, step).with(Attribute.ATOMIC, AtomicOp.ADD), 32, 1);
    }

    private Value barrier(Scope execution, Scope memory, int spaces) {
        return call.builder()
                .emit(Intrinsic.of(IntrinsicOp.BARRIER)
                        .with(Attribute.EXECUTION_SCOPE, execution)
                        .with(Attribute.MEMORY_SCOPE, memory)
                        .with(Attribute.SPACES, spaces));
    }
}
