/** Instruction selection: walks the structured IR, and hoists what all invocations share into a preamble. */
@NullMarked
package shale.backend.ir3.select;

import org.jspecify.annotations.NullMarked;
