/** The rule language as a service: loading and checking {@code .rules} files, and adding conditions for them. */
@Export
@Version("1.0.0")
@NullMarked
package shale.opt.algebraic.api;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
