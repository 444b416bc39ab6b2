/** Orders the instructions of each block, before allocation: first for fewer registers, then for fewer stalls. */
@Export
@Version("1.0.0")
@NullMarked
package shale.backend.common.schedule;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
