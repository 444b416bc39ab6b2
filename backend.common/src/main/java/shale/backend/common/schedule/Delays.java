package shale.backend.common.schedule;

import org.osgi.annotation.versioning.ConsumerType;
import shale.backend.common.mir.Instruction;

/** The distances that a pipeline without interlocks needs between instructions, which are otherwise padded. */
@ConsumerType
@FunctionalInterface
public interface Delays {
    /**
     * The issue slots that must lie between two instructions.
     *
     * @param operand the operand of the second that the first defines, or {@link Instruction#NO_OPERAND} if a resource
     *     orders them
     */
    int between(Instruction first, Instruction second, int operand);
}
