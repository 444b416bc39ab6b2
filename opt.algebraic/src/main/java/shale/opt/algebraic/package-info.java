/** The components: the rule service, and the rewriter that applies the shipped rules. */
@NullMarked
package shale.opt.algebraic;

import org.jspecify.annotations.NullMarked;
