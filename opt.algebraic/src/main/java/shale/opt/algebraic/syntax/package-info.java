/** Reads rule files into terms, and infers the size and width of each term. */
@NullMarked
package shale.opt.algebraic.syntax;

import org.jspecify.annotations.NullMarked;
