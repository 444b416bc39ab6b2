/** Lowers {@code mediump} arithmetic to half precision. */
@NullMarked
package shale.lower.mediump;

import org.jspecify.annotations.NullMarked;
