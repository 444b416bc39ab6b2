/** The registers of a wave, with a record of which bits are undefined. */
@NullMarked
package shale.sim.gcn.wave;

import org.jspecify.annotations.NullMarked;
