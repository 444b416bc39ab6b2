package shale.ir.api;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.ir.api.opcode.Op;
import shale.ir.api.type.Access;

/** A constant that refines an intrinsic. Each is 0 unless it is set; one that names an enum holds the ordinal. */
public enum Attribute {
    /** {@link Access} flags, those of the variable and members included. */
    ACCESS(null),
    /** The components that a store writes. */
    WRITE_MASK(null),
    /** With {@link #ALIGN_OFFSET}, a promise: the address modulo this power of two is that offset. */
    ALIGN_MUL(null),
    ALIGN_OFFSET(null),
    /** The size in bytes of the variable that the address points into, or 0 if it is not known. */
    EXTENT(null),
    ATOMIC(AtomicOp.class),
    BUILT_IN(BuiltIn.class),
    LOCATION(null),
    COMPONENT(null),
    BLEND_INDEX(null),
    INTERPOLATION(Placement.Interpolation.class),
    SAMPLING(Placement.Sampling.class),
    /** 1 if the index may differ between the lanes of a wave. */
    NON_UNIFORM(null),
    /** 1 if a derivative must be taken per pixel, not per quad. */
    FINE(null),
    /** The built-in opcode that combines or compares lanes. */
    OPERATION(Op.class),
    /** How many neighbouring lanes are reduced together, or 0 for all. */
    CLUSTER(null),
    /** What is exclusive-ored into a lane's index: 1 horizontal, 2 vertical, 3 diagonal. */
    LANE_MASK(null),
    /** The invocations that wait for each other. */
    EXECUTION_SCOPE(Scope.class),
    /** The invocations for which accesses are ordered. */
    MEMORY_SCOPE(Scope.class),
    /** The {@link Space#bit spaces} whose accesses are ordered. */
    SPACES(null);

    private final List<? extends Enum<?>> choices;

    Attribute(@Nullable Class<? extends Enum<?>> type) {
        choices = type == null ? List.of() : List.of(type.getEnumConstants());
    }

    /** The enum constants that the value stands for, or none if it is a number. */
    public List<? extends Enum<?>> choices() {
        return choices;
    }

    int bit() {
        return 1 << ordinal();
    }
}
