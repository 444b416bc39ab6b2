/** Adds the waits and the padding that the hardware leaves to software. */
@NullMarked
package shale.backend.gcn.hazard;

import org.jspecify.annotations.NullMarked;
