/** Lowers input and output variables to intrinsics on 32-bit slots. */
@NullMarked
package shale.lower.io;

import org.jspecify.annotations.NullMarked;
