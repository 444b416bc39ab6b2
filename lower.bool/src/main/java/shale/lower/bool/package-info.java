/** The size of booleans. */
@NullMarked
package shale.lower.bool;

import org.jspecify.annotations.NullMarked;
