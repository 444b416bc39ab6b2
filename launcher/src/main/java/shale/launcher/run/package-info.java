/** Compiles a program and runs it on a target's simulator. */
@NullMarked
package shale.launcher.run;

import org.jspecify.annotations.NullMarked;
