/** A recursive-descent parser. It knows only the grammar, and hands each construct to the checker as it is completed. */
@NullMarked
package shale.frontend.glsl.parse;

import org.jspecify.annotations.NullMarked;
