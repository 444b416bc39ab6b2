/** Draws points and triangles with the vertex and fragment stages of any target. */
@Export
@Version("0.1.0")
@NullMarked
package shale.sim.core.raster;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
