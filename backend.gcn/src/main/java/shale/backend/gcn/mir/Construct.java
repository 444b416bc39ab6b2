package shale.backend.gcn.mir;

import java.util.ArrayList;
import java.util.List;
import shale.backend.common.mir.Block;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.Value;
import shale.backend.common.mir.Variable;

/** An {@code if} or a loop that {@link ControlFlow} is in the middle of. */
abstract sealed class Construct {
    final Merges results;

    /** Where the lanes meet afterwards. */
    final Block merge = new Block();

    /** Where the wave goes when no lane is left in the current arm or in the loop. Lanes never go there. */
    Block rejoin = new Block();

    Construct(Merges results) {
        this.results = results;
    }

    /** Whether it has set lanes aside that the wave must come back for. */
    abstract boolean holdsLanes();

    /** An {@code if} that the whole wave decides at once. */
    static final class UniformIf extends Construct {
        final Block otherwise = new Block();

        UniformIf(Merges results) {
            super(results);
        }

        @Override
        boolean holdsLanes() {
            return false;
        }
    }

    /** An {@code if} whose arms the wave runs one after the other. */
    static final class DivergentIf extends Construct {
        final Block head;
        final Operand condition;
        final Value saved;

        /** The lanes that came out of the first arm. */
        Operand survivors = GcnInstruction.ABSENT;

        /** Whether some lanes have left from deeper inside, so that exec is not what the arm began with. */
        boolean shrunk;

        /** Whether the current arm has reached its end. */
        boolean armEnded;

        /** Whether no lane comes out of the first arm, which makes the second plain code that follows. */
        boolean dissolved;

        DivergentIf(Merges results, Block head, Operand condition, Value saved) {
            super(results);
            this.head = head;
            this.condition = condition;
            this.saved = saved;
        }

        @Override
        boolean holdsLanes() {
            return !dissolved;
        }
    }

    /** A loop, which is uniform until a lane leaves it alone. */
    static final class Loop extends Construct {
        /** The lanes that go on after the loop. */
        final Variable lanes;

        final Merges carried;

        /** All that has a phi in the header. */
        final List<Variable> variables = new ArrayList<>();

        Block header = new Block();
        boolean divergent;
        boolean terminatesLanes;

        Loop(Merges results, Variable lanes, Merges carried) {
            super(results);
            this.lanes = lanes;
            this.carried = carried;
        }

        @Override
        boolean holdsLanes() {
            return true;
        }
    }
}
