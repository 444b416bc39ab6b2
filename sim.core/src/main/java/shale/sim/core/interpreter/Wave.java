package shale.sim.core.interpreter;

import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Constant;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.ir.api.Value;
import shale.ir.api.Variable;
import shale.ir.api.opcode.Bits;
import shale.sim.core.Binding;
import shale.sim.core.Descriptors;
import shale.sim.core.Device;
import shale.sim.core.Executable;

/** The state of up to 64 invocations that run in lockstep. Sets of lanes are masks. */
final class Wave {
    /** Gives one component of a value in one lane. */
    @FunctionalInterface
    interface Components {
        long at(int lane, int component);
    }

    private final Shader shader;
    private final @Nullable Register[] registers;
    private final @Nullable Variables[] locals = new Variables[Executable.LANES];
    private @Nullable Launch launch;
    private @Nullable Lanes lanes;
    private long active;
    private long helpers;
    private long clock;

    Wave(Shader shader) {
        this.shader = shader;
        registers = new Register[shader.valueCount()];
    }

    void start(Launch newLaunch, Lanes newLanes) {
        launch = newLaunch;
        lanes = newLanes;
        active = Bits.mask(newLanes.count());
        helpers = newLanes.helpers();
    }

    Shader shader() {
        return shader;
    }

    Launch launch() {
        return Objects.requireNonNull(launch);
    }

    Device device() {
        return launch().device();
    }

    Lanes lanes() {
        return Objects.requireNonNull(lanes);
    }

    long active() {
        return active;
    }

    void setActive(long mask) {
        active = mask;
    }

    /** Returns the lanes that must not write to memory: those that began as helpers, and the discarded. */
    long helpers() {
        return helpers;
    }

    void demote(long mask) {
        helpers |= mask;
    }

    long tick() {
        return ++clock;
    }

    Variables locals(int lane) {
        Variables variables = locals[lane];
        if (variables == null) {
            variables = new Variables(device());
            locals[lane] = variables;
        }
        return variables;
    }

    Register register(Value value) {
        Register register = registers[value.id()];
        if (register == null) {
            register = value instanceof Constant known
                    ? new Register(known.components())
                    : Register.undefined(value.width(), undefined(value));
            registers[value.id()] = register;
        }
        return register;
    }

    private long undefined(Value value) {
        return Bits.truncate(device().undefinedBits(), value.bitSize());
    }

    Register operand(Intrinsic intrinsic, Role role) {
        return register(intrinsic.operand(role));
    }

    /** Returns a component of an operand, or zero if the intrinsic has no such operand or it is not so wide. */
    long operandOrZero(Intrinsic intrinsic, Role role, int lane, int component) {
        boolean present =
                intrinsic.has(role) && component < intrinsic.operand(role).width();
        return present ? operand(intrinsic, role).get(lane, component) : 0;
    }

    /** Returns what a resource intrinsic names in each lane. */
    <T> IntFunction<T> bound(Descriptors<T> descriptors, Value resource) {
        Register index = register(resource);
        Variable variable = ((Intrinsic) resource).variable();
        if (index.isUniform()) {
            T common = descriptors.get(Binding.of(variable, index.getInt(0, 0)));
            return lane -> common;
        }
        return lane -> descriptors.get(Binding.of(variable, index.getInt(lane, 0)));
    }

    boolean hasUniformOperands(Instruction instruction) {
        for (int index = 0; index < instruction.operandCount(); index++) {
            if (!register(instruction.operand(index)).isUniform()) {
                return false;
            }
        }
        return true;
    }

    /** Computes a result in the active lanes, or in only one of them if it is uniform. It is cut to its bit size. */
    void define(Value result, boolean uniform, Components components) {
        define(register(result), Bits.mask(result.bitSize()), uniform, components);
    }

    void define(Register register, long kept, boolean uniform, Components components) {
        for (long rest = register.define(active, uniform); rest != 0; rest &= rest - 1) {
            int lane = Long.numberOfTrailingZeros(rest);
            for (int component = 0; component < register.width(); component++) {
                register.set(lane, component, components.at(lane, component) & kept);
            }
        }
    }

    /** As {@link #define}, for a result whose components are found together. */
    void defineWhole(Value result, boolean uniform, IntFunction<long[]> components) {
        Register register = register(result);
        forEach(register.define(active, uniform), lane -> {
            long[] all = components.apply(lane);
            for (int component = 0; component < register.width(); component++) {
                register.set(lane, component, Bits.truncate(all[component], result.bitSize()));
            }
        });
    }

    static void forEach(long mask, IntConsumer action) {
        for (long rest = mask; rest != 0; rest &= rest - 1) {
            action.accept(Long.numberOfTrailingZeros(rest));
        }
    }

    static boolean holds(long mask, int lane) {
        return (mask >>> lane & 1) != 0;
    }

    /** Returns a boolean that can be cut to any size. */
    static long bool(boolean value) {
        return value ? -1 : 0;
    }
}
