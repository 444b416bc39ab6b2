/** The simplifier, and the target-neutral passes and rewriters that work on values alone. */
@NullMarked
package shale.opt.scalar;

import org.jspecify.annotations.NullMarked;
