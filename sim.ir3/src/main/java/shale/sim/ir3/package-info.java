/**
 * Runs Adreno machine code from its bytes, 64 lanes at a time. It is strict: a missing sync flag or delay slot, a register
 * beyond the declared count, and an undefined register that decides a result are errors.
 */
@NullMarked
package shale.sim.ir3;

import org.jspecify.annotations.NullMarked;
