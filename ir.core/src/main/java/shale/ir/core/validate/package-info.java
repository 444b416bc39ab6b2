/** Checks that a shader keeps the IR's invariants. */
@Export
@Version("1.0.0")
@NullMarked
package shale.ir.core.validate;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
