/** Turns blocks of instructions into bytes, and those into listings, statistics and object files. */
@NullMarked
package shale.backend.gcn.encode;

import org.jspecify.annotations.NullMarked;
