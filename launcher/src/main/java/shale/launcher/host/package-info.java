/** Runs Apache Felix with Shale's bundles, and swaps plug-ins in it. */
@NullMarked
package shale.launcher.host;

import org.jspecify.annotations.NullMarked;
