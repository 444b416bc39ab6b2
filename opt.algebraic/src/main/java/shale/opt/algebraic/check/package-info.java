/** Tests rules before they are trusted: both sides must agree, and rewriting must end. */
@NullMarked
package shale.opt.algebraic.check;

import org.jspecify.annotations.NullMarked;
