/** What backends tell their users in the same way: source lines in listings, launch settings and limits. */
@Export
@Version("1.0.0")
@NullMarked
package shale.backend.common.report;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
