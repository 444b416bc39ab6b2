/** Facts about a shader that passes and backends ask for. Dominance and loops need none: they are the IR's nesting. */
@Export
@Version("1.0.0")
@NullMarked
package shale.ir.core.analysis;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
