/**
 * Selects the IR's operations. The scalar unit takes an integer operation whose operands are all in SGPRs; everything
 * else, floats included, goes to the vector unit. An operation that can absorb an operand's operation does so, and
 * leaves that one's instruction to die.
 */
@NullMarked
package shale.backend.gcn.select.alu;

import org.jspecify.annotations.NullMarked;
