/** Positions in source text, and the diagnostics that point at them. */
@Export
@Version("1.0.0")
@NullMarked
package shale.ir.api.source;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
