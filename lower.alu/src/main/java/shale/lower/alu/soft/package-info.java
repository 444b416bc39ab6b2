/** IEEE arithmetic in integers, without branches: correctly rounded, with denormals, infinities and NaNs. */
@NullMarked
package shale.lower.alu.soft;

import org.jspecify.annotations.NullMarked;
