/** The commands of the {@code shale} program. */
@NullMarked
package shale.launcher.command;

import org.jspecify.annotations.NullMarked;
