/** The OSGi services that a bundle can register: frontends, passes, rewriters, opcodes and backends. */
@Export
@Version("1.0.0")
@NullMarked
package shale.ir.api.service;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
