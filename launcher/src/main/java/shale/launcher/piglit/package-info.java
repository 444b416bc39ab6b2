/** Reads and runs piglit's shader tests and compile tests. */
@NullMarked
package shale.launcher.piglit;

import org.jspecify.annotations.NullMarked;
