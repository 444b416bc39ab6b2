/** Descriptors, and the instructions that reach buffers, shared memory and images. */
@NullMarked
package shale.sim.gcn.memory;

import org.jspecify.annotations.NullMarked;
