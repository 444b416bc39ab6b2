/** The numbers of SPIR-V and how they correspond to the IR, for the frontend and the backend alike. */
@Export
@Version("1.0.0")
@NullMarked
package shale.isa.spirv;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
