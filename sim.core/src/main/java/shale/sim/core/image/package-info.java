/** Images and samplers, with the filtering that every simulator shares. */
@Export
@Version("0.1.0")
@NullMarked
package shale.sim.core.image;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
