/** The addresses and results of GCN's image instructions, written once over a backend's builder. */
@Export
@Version("0.1.0")
@NullMarked
package shale.isa.gcn.image;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
