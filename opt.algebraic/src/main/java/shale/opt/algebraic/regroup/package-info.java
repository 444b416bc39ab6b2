/** Regroups float sums and products, which takes a wider view than a rule has. */
@NullMarked
package shale.opt.algebraic.regroup;

import org.jspecify.annotations.NullMarked;
