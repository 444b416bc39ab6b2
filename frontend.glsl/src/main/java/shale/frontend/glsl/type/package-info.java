/** GLSL's types, their qualifiers, and their layout in memory. */
@NullMarked
package shale.frontend.glsl.type;

import org.jspecify.annotations.NullMarked;
