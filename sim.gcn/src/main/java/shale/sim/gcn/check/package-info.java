/** Decodes a program and checks its registers, waits and hazards on every path, before it runs. */
@NullMarked
package shale.sim.gcn.check;

import org.jspecify.annotations.NullMarked;
