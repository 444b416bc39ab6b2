package shale.backend.ir3.mir;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import shale.backend.common.mir.Block;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.Path;
import shale.backend.common.mir.ProgramBuilder;
import shale.backend.common.mir.RegisterClass;
import shale.backend.common.mir.Variable;

/**
 * Turns structured control flow into blocks and phis. Lanes that branch ahead wait at their target for those behind, so
 * the order of the blocks is also the order in which a wave runs them.
 */
public final class ControlFlow {
    private static final Operand[] NOTHING = {};

    /** Where a construct ends, and the variables that it sets on the way there. */
    private record Exit(Block block, List<Variable> results) {}

    private final ProgramBuilder builder;
    private final Deque<Exit> ifs = new ArrayDeque<>();
    private final Deque<Exit> loops = new ArrayDeque<>();
    private final List<Variable> lasting = new ArrayList<>();
    private boolean reachable = true;

    /** Selects a loop's body. */
    @FunctionalInterface
    public interface Body {
        /** Takes the phis of the header, and gives their values for the next round if its end is reachable. */
        Operand[] select(Operand[] parameters);
    }

    public ControlFlow(ProgramBuilder builder) {
        this.builder = builder;
    }

    public boolean isReachable() {
        return reachable;
    }

    public boolean isInLoop() {
        return !loops.isEmpty();
    }

    /** Before any construct, declares a variable that may be assigned anywhere. */
    public Variable lasting(RegisterClass shape) {
        lasting.add(builder.declare(shape));
        return lasting.get(lasting.size() - 1);
    }

    /**
     * Selects two arms, and returns the phis of what they give.
     *
     * @param skip the branch, already added, whose lanes run the second arm
     */
    public Operand[] choose(
            Ir3Instruction skip, List<RegisterClass> results, Supplier<Operand[]> first, Supplier<Operand[]> second) {
        skip.terminating();
        ifs.push(new Exit(new Block(), declare(results)));
        Block firstBlock = new Block();
        Block secondBlock = new Block();
        builder.link(builder.block(), secondBlock);
        builder.link(builder.block(), firstBlock);
        arm(firstBlock, first);
        arm(secondBlock, second);
        return merge(ifs.pop());
    }

    /** Runs some code in the lanes that do not take a branch. */
    public void unless(Ir3Instruction skip, Runnable code) {
        Supplier<Operand[]> arm = () -> {
            code.run();
            return NOTHING;
        };
        choose(skip, List.of(), arm, () -> NOTHING);
    }

    /** Selects a loop, and returns the phis of what its breaks give. */
    public Operand[] loop(List<RegisterClass> carried, Operand[] initial, List<RegisterClass> results, Body body) {
        loops.push(new Exit(new Block(), declare(results)));
        List<Variable> parameters = declare(carried);
        write(parameters, initial);
        List<Variable> all = new ArrayList<>(parameters);
        all.addAll(lasting);
        Block header = builder.beginLoop(all);
        Operand[] next = body.select(read(parameters));
        if (reachable) {
            write(parameters, next);
            builder.linkBack(header, all);
        }
        builder.endLoop();
        builder.release(parameters.size());
        return merge(loops.pop());
    }

    /** Leaves the innermost loop. */
    public void breakLoop(Operand... values) {
        leave(loops.element(), values);
    }

    private void arm(Block block, Supplier<Operand[]> code) {
        builder.begin(block);
        reachable = true;
        Operand[] values = code.get();
        if (reachable) {
            leave(ifs.element(), values);
        }
    }

    private void leave(Exit exit, Operand[] values) {
        write(exit.results(), values);
        builder.link(builder.block(), exit.block());
        reachable = false;
    }

    private Operand[] merge(Exit exit) {
        reachable = !exit.block().predecessors(Path.LANE).isEmpty();
        if (reachable) {
            builder.begin(exit.block());
        }
        Operand[] values = read(exit.results());
        builder.release(values.length);
        return values;
    }

    private List<Variable> declare(List<RegisterClass> shapes) {
        List<Variable> variables = new ArrayList<>(shapes.size());
        shapes.forEach(shape -> variables.add(builder.declare(shape)));
        return variables;
    }

    private void write(List<Variable> variables, Operand[] values) {
        for (int i = 0; i < values.length; i++) {
            builder.write(variables.get(i), values[i]);
        }
    }

    private Operand[] read(List<Variable> variables) {
        Operand[] values = new Operand[variables.size()];
        Arrays.setAll(values, i -> builder.read(variables.get(i)));
        return values;
    }
}
