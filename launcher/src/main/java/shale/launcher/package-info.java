/** The two ways into Shale from outside OSGi: the {@code shale} program, and a class for embedding. */
@NullMarked
package shale.launcher;

import org.jspecify.annotations.NullMarked;
