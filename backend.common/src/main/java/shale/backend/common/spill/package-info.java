/** Brings register demand within a limit, by keeping values in slots or making them again. */
@Export
@Version("1.0.0")
@NullMarked
package shale.backend.common.spill;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
