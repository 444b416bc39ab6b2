/** Turns source text into tokens: lexing, directives, includes and macro expansion. */
@NullMarked
package shale.frontend.glsl.preprocess;

import org.jspecify.annotations.NullMarked;
