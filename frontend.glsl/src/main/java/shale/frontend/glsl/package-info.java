/** The GLSL frontend's service, which takes sources through preprocessing, parsing, checking, linking and lowering. */
@NullMarked
package shale.frontend.glsl;

import org.jspecify.annotations.NullMarked;
