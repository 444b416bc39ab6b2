/** What each dialect of GLSL offers (versions, extensions, keywords), the limits on input, and the log of messages. */
@NullMarked
package shale.frontend.glsl.language;

import org.jspecify.annotations.NullMarked;
