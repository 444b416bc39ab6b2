/** Passes that simplify, flatten and unroll control flow, and that move code across it. */
@NullMarked
package shale.opt.flow;

import org.jspecify.annotations.NullMarked;
