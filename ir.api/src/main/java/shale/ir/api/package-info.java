/** The intermediate representation that frontends build, passes rewrite and backends read. */
@Export
@Version("0.1.0")
@NullMarked
package shale.ir.api;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
