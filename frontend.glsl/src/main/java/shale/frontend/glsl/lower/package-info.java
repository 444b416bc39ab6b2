/** Builds the IR of a linked stage, inlining each call as it is met. */
@NullMarked
package shale.frontend.glsl.lower;

import org.jspecify.annotations.NullMarked;
