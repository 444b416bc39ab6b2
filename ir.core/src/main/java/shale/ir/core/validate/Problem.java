package shale.ir.core.validate;

import org.jspecify.annotations.Nullable;
import shale.ir.api.Instruction;

/**
 * One broken invariant.
 *
 * @param instruction where it is; null if it is in the shader's declarations
 */
public record Problem(@Nullable Instruction instruction, String message) {}
