/** A warm compiler behind a Unix domain socket, and the thin client that hands it whole commands. */
@NullMarked
package shale.launcher.server;

import org.jspecify.annotations.NullMarked;
