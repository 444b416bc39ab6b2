/** A strict simulator of gfx803 and gfx900: the service, and the launch of each stage as a driver would do it. */
@NullMarked
package shale.sim.gcn;

import org.jspecify.annotations.NullMarked;
