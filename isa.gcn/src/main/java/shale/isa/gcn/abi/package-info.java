/** What a driver, or the simulator, must set up to launch GCN code. The manual's GCN ABI page gives the layouts. */
@Export
@Version("0.1.0")
@NullMarked
package shale.isa.gcn.abi;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
