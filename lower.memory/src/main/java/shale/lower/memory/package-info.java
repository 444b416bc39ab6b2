/** Lays out the memory that the compiler owns, and lowers derefs to byte offsets and addresses. */
@NullMarked
package shale.lower.memory;

import org.jspecify.annotations.NullMarked;
