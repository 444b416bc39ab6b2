package shale.opt.algebraic.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Floats;
import shale.ir.api.opcode.Opcode;
import shale.ir.api.type.BaseType;

/** One node of a rule's pattern, condition or replacement. */
public sealed interface Term {
    /** The place in the rule, counting terms from the left. The pattern's come first, with its root at 0. */
    int id();

    /** Matches any value, or with {@code constant} any constant. A type asks for a producer known to yield it. */
    record Variable(
            int id, String name, boolean constant, @Nullable BaseType type) implements Term {}

    /** A later mention of a variable or of a labelled term. */
    record Reference(int id, Term target) implements Term {}

    /**
     * A number that is the same in every component.
     *
     * @param payload the integer, or if {@code real} the bits of the {@code double}
     */
    record Literal(int id, boolean real, long payload) implements Term {
        public long bits(int size) {
            return real ? Floats.bits(Double.longBitsToDouble(payload), size) : Bits.truncate(payload, size);
        }
    }

    /** An opcode applied to operands. */
    record Apply(int id, Opcode opcode, List<Term> operands) implements Term {}

    /** Chosen components of a matched value, as in {@code a.yx}. */
    record Select(int id, Term source, List<Integer> components) implements Term {}

    /** The bit size of a matched value, as an integer constant. */
    record SizeOf(int id, Term source) implements Term {}

    /** Whether every match makes this a constant. */
    default boolean isConstant() {
        if (this instanceof Apply apply) {
            for (Term operand : apply.operands()) {
                if (!operand.isConstant()) {
                    return false;
                }
            }
        } else if (this instanceof Variable variable) {
            return variable.constant();
        } else if (this instanceof Reference reference) {
            return reference.target().isConstant();
        } else if (this instanceof Select select) {
            return select.source().isConstant();
        }
        return true;
    }
}
