/** Applies rules to the IR: the index, the matcher, conditions and replacement. */
@NullMarked
package shale.opt.algebraic.match;

import org.jspecify.annotations.NullMarked;
