/** Joins compilation units into stages, checks that stages fit together, and assigns missing locations and bindings. */
@NullMarked
package shale.frontend.glsl.link;

import org.jspecify.annotations.NullMarked;
