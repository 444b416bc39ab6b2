/** Register allocation on SSA form, and a checker that shares no logic with it. */
@Export
@Version("1.0.0")
@NullMarked
package shale.backend.common.allocate;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
