/** Treats a variable as a row of scalars, and turns variables into SSA values. */
@Export
@Version("1.0.0")
@NullMarked
package shale.ir.core.variable;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
