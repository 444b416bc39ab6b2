/** The stored forms of the IR, text and binary, and the frontend that reads them. Both follow one grammar. */
@Export
@Version("1.0.0")
@NullMarked
package shale.ir.core.store;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
