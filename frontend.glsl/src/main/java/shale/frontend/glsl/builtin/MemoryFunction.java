package shale.frontend.glsl.builtin;

import java.util.List;
import shale.frontend.glsl.language.Feature;
import shale.ir.api.Stage;

/** The atomic functions, the barriers, and what else reads the state of the machine. */
public enum MemoryFunction implements TabledFunction {
    ATOMIC_ADD(
            "atomicAdd",
            Form.of("T(inout T,T)", Form.WORDS, Feature.ATOMICS).on(Form.Shapes.SCALARS),
            Form.of("T(inout T,T)", Form.LONGS, Feature.WIDE_ATOMICS).on(Form.Shapes.SCALARS),
            Form.of("float(inout float,float)", Feature.FLOAT_ATOMICS),
            Form.of("double(inout double,double)", Feature.FLOAT_ATOMICS)),
    ATOMIC_EXCHANGE(
            "atomicExchange",
            Form.of("T(inout T,T)", Form.WORDS, Feature.ATOMICS).on(Form.Shapes.SCALARS),
            Form.of("T(inout T,T)", Form.LONGS, Feature.WIDE_ATOMICS).on(Form.Shapes.SCALARS),
            Form.of("float(inout float,float)", Feature.FLOAT_ATOMICS)),
    ATOMIC_MIN(
            "atomicMin",
            Form.of("T(inout T,T)", Form.WORDS, Feature.ATOMICS).on(Form.Shapes.SCALARS),
            Form.of("T(inout T,T)", Form.LONGS, Feature.WIDE_ATOMICS).on(Form.Shapes.SCALARS)),
    ATOMIC_MAX(
            "atomicMax",
            Form.of("T(inout T,T)", Form.WORDS, Feature.ATOMICS).on(Form.Shapes.SCALARS),
            Form.of("T(inout T,T)", Form.LONGS, Feature.WIDE_ATOMICS).on(Form.Shapes.SCALARS)),
    ATOMIC_AND(
            "atomicAnd",
            Form.of("T(inout T,T)", Form.WORDS, Feature.ATOMICS).on(Form.Shapes.SCALARS),
            Form.of("T(inout T,T)", Form.LONGS, Feature.WIDE_ATOMICS).on(Form.Shapes.SCALARS)),
    ATOMIC_OR(
            "atomicOr",
            Form.of("T(inout T,T)", Form.WORDS, Feature.ATOMICS).on(Form.Shapes.SCALARS),
            Form.of("T(inout T,T)", Form.LONGS, Feature.WIDE_ATOMICS).on(Form.Shapes.SCALARS)),
    ATOMIC_XOR(
            "atomicXor",
            Form.of("T(inout T,T)", Form.WORDS, Feature.ATOMICS).on(Form.Shapes.SCALARS),
            Form.of("T(inout T,T)", Form.LONGS, Feature.WIDE_ATOMICS).on(Form.Shapes.SCALARS)),
    ATOMIC_COMP_SWAP(
            "atomicCompSwap",
            Form.of("T(inout T,T,T)", Form.WORDS, Feature.ATOMICS).on(Form.Shapes.SCALARS),
            Form.of("T(inout T,T,T)", Form.LONGS, Feature.WIDE_ATOMICS).on(Form.Shapes.SCALARS)),
    ATOMIC_COUNTER("atomicCounter", Form.of("uint(atomic_uint)", Feature.ATOMIC_COUNTERS)),
    ATOMIC_COUNTER_INCREMENT("atomicCounterIncrement", Form.of("uint(atomic_uint)", Feature.ATOMIC_COUNTERS)),
    ATOMIC_COUNTER_DECREMENT("atomicCounterDecrement", Form.of("uint(atomic_uint)", Feature.ATOMIC_COUNTERS)),
    ATOMIC_COUNTER_ADD("atomicCounterAdd", Form.of("uint(atomic_uint,uint)", Feature.GLSL_460)),
    ATOMIC_COUNTER_SUBTRACT("atomicCounterSubtract", Form.of("uint(atomic_uint,uint)", Feature.GLSL_460)),
    ATOMIC_COUNTER_MIN("atomicCounterMin", Form.of("uint(atomic_uint,uint)", Feature.GLSL_460)),
    ATOMIC_COUNTER_MAX("atomicCounterMax", Form.of("uint(atomic_uint,uint)", Feature.GLSL_460)),
    ATOMIC_COUNTER_AND("atomicCounterAnd", Form.of("uint(atomic_uint,uint)", Feature.GLSL_460)),
    ATOMIC_COUNTER_OR("atomicCounterOr", Form.of("uint(atomic_uint,uint)", Feature.GLSL_460)),
    ATOMIC_COUNTER_XOR("atomicCounterXor", Form.of("uint(atomic_uint,uint)", Feature.GLSL_460)),
    ATOMIC_COUNTER_EXCHANGE("atomicCounterExchange", Form.of("uint(atomic_uint,uint)", Feature.GLSL_460)),
    ATOMIC_COUNTER_COMP_SWAP("atomicCounterCompSwap", Form.of("uint(atomic_uint,uint,uint)", Feature.GLSL_460)),
    BARRIER("barrier", Form.of("void()", Feature.COMPUTE).only(Stage.COMPUTE)),
    GROUP_MEMORY_BARRIER(
            "groupMemoryBarrier", Form.of("void()", Feature.COMPUTE).only(Stage.COMPUTE)),
    MEMORY_BARRIER_SHARED(
            "memoryBarrierShared", Form.of("void()", Feature.COMPUTE).only(Stage.COMPUTE)),
    MEMORY_BARRIER("memoryBarrier", Form.of("void()", Feature.MEMORY_QUALIFIERS)),
    MEMORY_BARRIER_ATOMIC_COUNTER("memoryBarrierAtomicCounter", Form.of("void()", Feature.ATOMICS)),
    MEMORY_BARRIER_BUFFER("memoryBarrierBuffer", Form.of("void()", Feature.ATOMICS)),
    MEMORY_BARRIER_IMAGE("memoryBarrierImage", Form.of("void()", Feature.ATOMICS)),
    SUBGROUP_BARRIER("subgroupBarrier", Form.of("void()", Feature.SUBGROUP_BASIC)),
    SUBGROUP_MEMORY_BARRIER("subgroupMemoryBarrier", Form.of("void()", Feature.SUBGROUP_BASIC)),
    SUBGROUP_MEMORY_BARRIER_BUFFER("subgroupMemoryBarrierBuffer", Form.of("void()", Feature.SUBGROUP_BASIC)),
    SUBGROUP_MEMORY_BARRIER_IMAGE("subgroupMemoryBarrierImage", Form.of("void()", Feature.SUBGROUP_BASIC)),
    SUBGROUP_MEMORY_BARRIER_SHARED(
            "subgroupMemoryBarrierShared",
            Form.of("void()", Feature.SUBGROUP_BASIC).only(Stage.COMPUTE)),
    TIME("timeAMD", Form.of("uint64_t()", Feature.GCN));

    private final String spelling;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<Form> forms;

    MemoryFunction(String spelling, Form... forms) {
        this.spelling = spelling;
        this.forms = List.of(forms);
    }

    @Override
    public List<Form> forms() {
        return forms;
    }

    @Override
    public String toString() {
        return spelling;
    }
}
