/** Which values are live where, how many registers they need, and the removal of those that nothing needs. */
@Export
@Version("1.0.0")
@NullMarked
package shale.backend.common.live;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
