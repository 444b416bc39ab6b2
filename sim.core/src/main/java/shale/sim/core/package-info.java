/** What a simulator offers, and the device that it runs on: memory, bindings, vertices and fragments. */
@Export
@Version("0.1.0")
@NullMarked
package shale.sim.core;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
