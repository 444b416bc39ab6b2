/** A command's files and terminal, which are those of the user's process even when a server does the work. */
@NullMarked
package shale.launcher.io;

import org.jspecify.annotations.NullMarked;
