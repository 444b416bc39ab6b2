/** What frontends share: SSA construction for locals, and early exits from structured control flow. */
@Export
@Version("1.0.0")
@NullMarked
package shale.ir.api.build;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
