/** Optimizes what one stage of a program hands to the next. */
@NullMarked
package shale.opt.link;

import org.jspecify.annotations.NullMarked;
