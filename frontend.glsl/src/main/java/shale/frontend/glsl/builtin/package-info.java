/** The built-in functions and variables. Tables hold compact forms, which are spelled out when a shader names them. */
@NullMarked
package shale.frontend.glsl.builtin;

import org.jspecify.annotations.NullMarked;
