/** The checked program: typed expressions and statements, with names resolved and conversions made explicit. */
@NullMarked
package shale.frontend.glsl.tree;

import org.jspecify.annotations.NullMarked;
