/** Decides where a stage finds its descriptors and arguments, for every backend that follows the GCN ABI. */
@Export
@Version("0.1.0")
@NullMarked
package shale.isa.gcn.layout;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
