/** Edits that several passes need. */
@Export
@Version("1.0.0")
@NullMarked
package shale.ir.core.edit;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
