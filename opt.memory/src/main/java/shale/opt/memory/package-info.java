/** Passes that turn variables into values, and that remove, shrink and merge memory accesses. */
@NullMarked
package shale.opt.memory;

import org.jspecify.annotations.NullMarked;
