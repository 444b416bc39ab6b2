/** The target {@code interp}: runs IR of any phase, 64 lanes in lockstep. It is the oracle for every other target. */
@NullMarked
package shale.sim.core.interpreter;

import org.jspecify.annotations.NullMarked;
