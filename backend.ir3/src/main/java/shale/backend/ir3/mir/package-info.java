/**
 * Adreno's form of the machine IR. The hardware tracks which lanes are active, so the wave's path and the lanes' are
 * the same graph. Only the per-lane registers are allocated; constants, the predicate, the address registers and the
 * registers that a wave shares are named outright.
 */
@NullMarked
package shale.backend.ir3.mir;

import org.jspecify.annotations.NullMarked;
