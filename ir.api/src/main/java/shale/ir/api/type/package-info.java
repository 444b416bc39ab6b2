/** The types of variables. Values have only a bit size and a width. */
@Export
@Version("1.0.0")
@NullMarked
package shale.ir.api.type;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
