/** The 24-bit multiply, which GPUs run faster than a full one. */
@NullMarked
package shale.lower.imad24;

import org.jspecify.annotations.NullMarked;
