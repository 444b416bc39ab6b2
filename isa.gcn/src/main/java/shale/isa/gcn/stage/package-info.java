/** Each stage's inputs and exports under the GCN ABI, written once over a backend's {@link WaveBuilder}. */
@Export
@Version("0.1.0")
@NullMarked
package shale.isa.gcn.stage;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
