/** Differential fuzzing: random shaders must give on a target what they give on the unoptimized interpreter. */
@NullMarked
package shale.launcher.fuzz;

import org.jspecify.annotations.NullMarked;
