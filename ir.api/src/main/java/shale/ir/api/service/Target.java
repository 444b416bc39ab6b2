package shale.ir.api.service;

import java.util.Map;
import java.util.Set;
import org.osgi.annotation.versioning.ConsumerType;
import shale.ir.api.Operation;
import shale.ir.api.opcode.Opcode;

/**
 * A machine or language that Shale compiles for, described by facts. Passes ask about these, never about the name.
 *
 * @param waveSize invocations that run in lockstep, which is also the subgroup size
 * @param needs the {@link IrProperties} that its backend requires; a lowering applies where its property is needed
 * @param features named abilities, which rule conditions can ask about
 * @param limits named quantities, such as the sizes of the register files
 */
public record Target(
        String name,
        int waveSize,
        Set<String> needs,
        NativeOperations operations,
        Set<String> features,
        Map<String, Integer> limits) {
    /** The limit that gives the size of a boolean in the backend's registers. */
    public static final String BOOLEAN_BITS = "boolean-bits";

    /** The limit on the bytes that one load or store can move. */
    public static final String ACCESS_BYTES = "access-bytes";

    /** The limit on the bytes that one load of unchanging memory at a constant offset can move, if that is higher. */
    public static final String UNIFORM_ACCESS_BYTES = "uniform-access-bytes";

    /** The alignment that is enough for a load or store of any size. Without it, each must be aligned to its size. */
    public static final String ACCESS_ALIGNMENT = "access-alignment";

    /** The limit on a workgroup's shared memory. */
    public static final String SHARED_BYTES = "shared-bytes";

    /** Says which operations a backend takes as they are. */
    @ConsumerType
    @FunctionalInterface
    public interface NativeOperations {
        /**
         * Whether the backend selects this operation.
         *
         * @param operandSize the bit size of the operand that {@link Opcode#sizingOperand} names
         */
        boolean contains(Opcode opcode, int operandSize, int resultSize);
    }

    public Target {
        needs = Set.copyOf(needs);
        features = Set.copyOf(features);
        limits = Map.copyOf(limits);
    }

    /**
     * The feature of a target that wants the IR to keep what one of the {@link IrProperties} would take from it. Steps
     * that provide or require that property are left out of its pipeline.
     */
    public static String without(String property) {
        return "without-" + property;
    }

    public boolean needs(String property) {
        return needs.contains(property);
    }

    public boolean has(String feature) {
        return features.contains(feature);
    }

    public int limit(String limit, int otherwise) {
        return limits.getOrDefault(limit, otherwise);
    }

    public boolean isNative(Opcode opcode, int operandSize, int resultSize) {
        return operations.contains(opcode, operandSize, resultSize);
    }

    public boolean isNative(Operation operation) {
        return isNative(operation.opcode(), operation.operandSize(), operation.bitSize());
    }
}
