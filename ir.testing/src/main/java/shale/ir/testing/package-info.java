/** Tests passes without a framework: each case is an IR file with the expected output beside it. */
@Export
@Version("1.0.0")
@NullMarked
package shale.ir.testing;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
