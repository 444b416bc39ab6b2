/** Scalar and vector arithmetic and program flow, as AMD's instruction set manuals describe them. */
@NullMarked
package shale.sim.gcn.alu;

import org.jspecify.annotations.NullMarked;
