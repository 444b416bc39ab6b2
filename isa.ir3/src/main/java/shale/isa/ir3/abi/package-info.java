/** What a driver must know to launch ir3 code, as plain data that the backend writes and the simulator reads. */
@Export
@Version("1.0.0")
@NullMarked
package shale.isa.ir3.abi;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
