/** The GCN instruction set of gfx803 and gfx900, described once for encoding, decoding and listing. */
@Export
@Version("0.1.0")
@NullMarked
package shale.isa.gcn;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
