package shale.opt.memory;

import java.util.ArrayList;
import java.util.List;
import shale.ir.api.Constant;
import shale.ir.api.Operation;
import shale.ir.api.Value;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Op;

/** An address as a constant and multiples of other values, so that two with the same terms have a known distance. */
final class Sum {
    /** One value and what it is multiplied by. */
    record Term(Value value, long factor) {}

    private static final int MAX_DEPTH = 6;

    private final int bitSize;
    private final List<Term> terms = new ArrayList<>(2);
    private long constant;

    Sum(Value address) {
        bitSize = address.bitSize();
        add(address, 1, MAX_DEPTH);
    }

    /** In a canonical order. */
    List<Term> terms() {
        return terms;
    }

    long constant() {
        return Bits.signed(constant, bitSize);
    }

    private void add(Value value, long factor, int depth) {
        if (value instanceof Constant known) {
            constant += known.bits() * factor;
        } else if (depth == 0 || !(value instanceof Operation operation && expand(operation, factor, depth - 1))) {
            int place = 0;
            while (place < terms.size() && terms.get(place).value().id() < value.id()) {
                place++;
            }
            boolean repeated = place < terms.size() && terms.get(place).value() == value;
            long earlier = repeated ? terms.remove(place).factor() : 0;
            terms.add(place, new Term(value, Bits.truncate(earlier + factor, bitSize)));
        }
    }

    private boolean expand(Operation operation, long factor, int depth) {
        if (operation.is(Op.IADD) || operation.is(Op.ISUB)) {
            add(operation.operand(0), factor, depth);
            add(operation.operand(1), operation.is(Op.IADD) ? factor : -factor, depth);
            return true;
        }
        if (operation.is(Op.ISHL) && operation.operand(1) instanceof Constant count) {
            add(operation.operand(0), factor << (count.bits() & (bitSize - 1)), depth);
            return true;
        }
        for (int i = 0; i < 2 && (operation.is(Op.IMUL) || operation.is(Op.AMUL)); i++) {
            if (operation.operand(i) instanceof Constant multiplier) {
                add(operation.operand(1 - i), factor * multiplier.bits(), depth);
                return true;
            }
        }
        return false;
    }
}
