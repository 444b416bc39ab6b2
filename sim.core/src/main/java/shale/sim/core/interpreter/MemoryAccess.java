package shale.sim.core.interpreter;

import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import shale.ir.api.AtomicOp;
import shale.ir.api.Attribute;
import shale.ir.api.Intrinsic;
import shale.ir.api.Role;
import shale.ir.api.Space;
import shale.ir.api.Value;
import shale.ir.api.Variable;
import shale.ir.api.opcode.Arithmetic;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.Type;
import shale.sim.core.Buffer;

/** Executes one load, store or atomic operation, whether it goes through a deref or a lowered address. */
final class MemoryAccess {
    private final Wave wave;
    private final Intrinsic access;
    private final Space space;
    private final boolean byDeref;
    private final Register address;
    private final int bitSize;

    MemoryAccess(Wave wave, Intrinsic access) {
        this.wave = wave;
        this.access = access;
        space = Objects.requireNonNull(access.space());
        byDeref = access.has(Role.DEREF);
        address = wave.operand(access, byDeref ? Role.DEREF : Role.ADDRESS);
        bitSize = access.has(Role.DATA) ? access.operand(Role.DATA).bitSize() : access.bitSize();
    }

    static void bufferSize(Wave wave, Intrinsic query) {
        IntFunction<Buffer> buffers = bound(wave, query.operand(Role.RESOURCE));
        wave.define(
                query,
                wave.hasUniformOperands(query),
                (lane, unused) -> buffers.apply(lane).size());
    }

    void arrayLength() {
        IntFunction<Buffer> buffers = bound(wave, resource());
        int stride = ((Type.Array) access.deref().type()).stride();
        wave.define(
                access,
                wave.hasUniformOperands(access),
                (lane, unused) -> Math.max(buffers.apply(lane).size() - address.get(lane, 0), 0) / stride);
    }

    void load() {
        Storage storage = storage();
        long stride = componentStride();
        boolean truth = byDeref && ((Type.Vector) access.deref().type()).base() == BaseType.BOOL;
        wave.define(access, !isPrivate() && wave.hasUniformOperands(access), (lane, component) -> {
            long bits = storage.load(lane, address.get(lane, 0) + component * stride);
            return truth ? Wave.bool(bits != 0) : bits;
        });
    }

    void store() {
        Storage storage = storage();
        long stride = componentStride();
        Register data = wave.operand(access, Role.DATA);
        int written = byDeref ? access.get(Attribute.WRITE_MASK) : -1;
        Wave.forEach(isPrivate() ? wave.active() : wave.active() & ~wave.helpers(), lane -> {
            for (int component = 0; component < data.width(); component++) {
                if (Wave.holds(written, component)) {
                    storage.store(lane, address.get(lane, 0) + component * stride, data.get(lane, component));
                }
            }
        });
    }

    /** The lanes take their turns from the lowest up. */
    void atomic() {
        Storage storage = storage();
        wave.define(access, false, (lane, unused) -> {
            long old = storage.load(lane, address.get(lane, 0));
            storage.store(lane, address.get(lane, 0), updated(wave, access, lane, old));
            return old;
        });
    }

    /** Returns what one lane of an atomic intrinsic leaves in memory that held {@code old}. */
    static long updated(Wave wave, Intrinsic atomic, int lane, long old) {
        if (Wave.holds(wave.helpers(), lane)) {
            return old;
        }
        Arithmetic math =
                new Arithmetic(atomic.bitSize(), atomic.bitSize(), wave.shader().floatModes());
        long data = wave.operand(atomic, Role.DATA).get(lane, 0);
        long expected =
                atomic.has(Role.EXPECTED) ? wave.operand(atomic, Role.EXPECTED).get(lane, 0) : 0;
        return atomic.get(Attribute.ATOMIC, AtomicOp.class).apply(math, old, data, expected);
    }

    private boolean isPrivate() {
        return space == Space.LOCAL || space == Space.INPUT || space == Space.OUTPUT;
    }

    private long componentStride() {
        return byDeref ? Layout.of(variable()).stride(access.deref().type()) : bitSize / Byte.SIZE;
    }

    private @Nullable Variable variable() {
        return byDeref ? access.deref().variable() : null;
    }

    private Storage storage() {
        Variable variable = variable();
        Launch launch = wave.launch();
        return switch (space) {
            case INPUT, OUTPUT -> new InterfaceVariable(wave, access, Objects.requireNonNull(variable));
            case GLOBAL -> new Storage.Global(wave.device().memory(), bitSize);
            case UNIFORM_BUFFER, STORAGE_BUFFER -> new Storage.InBuffer(bound(wave, resource()), bitSize);
            case PUSH_CONSTANT -> common(wave.device().pushConstants());
            case CONSTANT ->
                common(
                        variable == null
                                ? new Buffer(wave.shader().constantData())
                                : launch.constants().of(variable));
            case SHARED -> common(part(launch.shared(), variable, wave.shader().sharedBytes()));
            case LOCAL ->
                new Storage.InBuffer(
                        lane -> part(wave.locals(lane), variable, wave.shader().scratchBytes()), bitSize);
            case IMAGE -> throw new IllegalArgumentException("an image is not addressed like memory");
        };
    }

    private static Buffer part(Variables variables, @Nullable Variable variable, int loweredSize) {
        return variable == null ? variables.lowered(loweredSize) : variables.of(variable);
    }

    private Storage common(Buffer buffer) {
        return new Storage.InBuffer(lane -> buffer, bitSize);
    }

    private Value resource() {
        return byDeref ? access.deref().root().operand(0) : access.operand(Role.RESOURCE);
    }

    private static IntFunction<Buffer> bound(Wave wave, Value resource) {
        return wave.bound(wave.device().buffers(), resource);
    }
}
