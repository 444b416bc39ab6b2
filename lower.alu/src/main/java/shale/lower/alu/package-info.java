/** Lowerings of arithmetic. Each replaces operations that the target lacks, and may leave work for the others. */
@NullMarked
package shale.lower.alu;

import org.jspecify.annotations.NullMarked;
