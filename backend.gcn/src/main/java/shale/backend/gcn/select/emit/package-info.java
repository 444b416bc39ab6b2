/** Legal GCN instructions from operands in any register file, and what is known about the values made so far. */
@NullMarked
package shale.backend.gcn.select.emit;

import org.jspecify.annotations.NullMarked;
