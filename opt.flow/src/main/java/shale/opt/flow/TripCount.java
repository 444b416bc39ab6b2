package shale.opt.flow;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Block;
import shale.ir.api.Constant;
import shale.ir.api.If;
import shale.ir.api.Instruction;
import shale.ir.api.Jump;
import shale.ir.api.Loop;
import shale.ir.api.Operation;
import shale.ir.api.Phi;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;

/**
 * When a loop is sure to have ended.
 *
 * @param trips how many times the body has run to its end by then
 * @param exit the break that the next trip takes, unless an earlier one does
 */
record TripCount(int trips, Jump exit) {
    /** Runs the part of a loop that depends on constants alone, for at most some trips. */
    static @Nullable TripCount of(Loop loop, int maxTrips) {
        List<Jump> exits = new ArrayList<>(loop.exits());
        exits.removeIf(exit -> !(exit.block().owner() instanceof If branch && branch.block() == loop.body()));
        Trip trip = new Trip(loop, loop, new Trip());
        for (int trips = 0; trips <= maxTrips && !exits.isEmpty() && trip.knowsAnything(); trips++) {
            for (Iterator<Jump> open = exits.iterator(); open.hasNext(); ) {
                Jump exit = open.next();
                If test = (If) Objects.requireNonNull(exit.block().owner());
                if (trip.armTaken(test, 0) == exit.block()) {
                    return new TripCount(trips, exit);
                }
                if (!trip.hasKnownPart(test.condition(), Trip.MAX_CLAUSE_DEPTH)) {
                    open.remove();
                }
            }
            trip = new Trip(loop, loop.body().terminator(), trip);
        }
        return null;
    }

    /** The values that are constants during one trip. */
    private static final class Trip {
        private static final int MAX_DEPTH = 16;
        private static final int MAX_CLAUSE_DEPTH = 4;

        /** A value that turned out not to be constant stands for itself. */
        private final IdentityHashMap<Value, Value> values = new IdentityHashMap<>(8);

        Trip() {}

        Trip(Loop loop, Instruction source, Trip before) {
            for (Phi parameter : loop.parameters()) {
                if ((source == loop || before.values.get(parameter) instanceof Constant)
                        && before.evaluate(source.operand(parameter.index()), 0) instanceof Constant value) {
                    values.put(parameter, value);
                }
            }
        }

        boolean knowsAnything() {
            return !values.isEmpty();
        }

        @Nullable
        Block armTaken(If branch, int depth) {
            if (!(evaluate(branch.condition(), depth) instanceof Constant condition)) {
                return null;
            }
            return condition.isAll(0) ? branch.elseBlock() : branch.thenBlock();
        }

        /** Whether a condition, or one of its clauses, is known. If none is, later trips will not decide it either. */
        boolean hasKnownPart(Value condition, int depth) {
            if (evaluate(condition, 0) instanceof Constant) {
                return true;
            }
            if (depth > 0 && condition instanceof Phi phi && phi.owner() instanceof If branch) {
                return hasKnownPart(branch.condition(), depth - 1);
            }
            return depth > 0
                    && condition instanceof Operation logic
                    && (logic.is(Op.IAND) || logic.is(Op.IOR) || logic.is(Op.INOT))
                    && (hasKnownPart(logic.operand(0), depth - 1)
                            || (logic.operandCount() > 1 && hasKnownPart(logic.operand(1), depth - 1)));
        }

        private Value evaluate(Value value, int depth) {
            if (value instanceof Constant || depth > MAX_DEPTH) {
                return value;
            }
            Value result = values.get(value);
            if (result == null) {
                result = compute(value, depth + 1);
                values.put(value, result);
            }
            return result;
        }

        private Value compute(Value value, int depth) {
            if (value instanceof Phi phi && phi.owner() instanceof If branch) {
                Block arm = armTaken(branch, depth);
                return arm == null || Blocks.breaks(arm)
                        ? value
                        : evaluate(arm.terminator().operand(phi.index()), depth);
            }
            if (!(value instanceof Operation operation)) {
                return value;
            }
            Value[] operands = operation.operands();
            for (int i = 0; i < operands.length; i++) {
                operands[i] = evaluate(operands[i], depth);
                if (operands[i] instanceof Constant known
                        && ((operation.is(Op.IAND) && known.isAll(0)) || (operation.is(Op.IOR) && known.isAll(-1)))) {
                    return known;
                }
            }
            Constant folded = Operation.fold(value.shader(), operation.opcode(), value.bitSize(), operands);
            return folded == null ? value : folded;
        }
    }
}
