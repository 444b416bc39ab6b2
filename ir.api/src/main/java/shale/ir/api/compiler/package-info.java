/** The compiler as its users see it: one service, with its requests and results. */
@Export
@Version("1.0.0")
@NullMarked
package shale.ir.api.compiler;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
