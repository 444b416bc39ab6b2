package shale.opt.flow;

import java.util.Objects;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Block;
import shale.ir.api.Constant;
import shale.ir.api.Construct;
import shale.ir.api.Deref;
import shale.ir.api.If;
import shale.ir.api.Instruction;
import shale.ir.api.Jump;
import shale.ir.api.Loop;
import shale.ir.api.Operation;
import shale.ir.api.Phi;
import shale.ir.api.Shader;
import shale.ir.api.Space;
import shale.ir.api.Value;
import shale.ir.api.service.IrProperties;
import shale.ir.api.service.Option;
import shale.ir.api.service.Pass;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;
import shale.ir.core.edit.Cloner;

/**
 * Writes out the trips of a loop whose last trip is known. Other breaks stay, in a loop that no longer repeats.
 *
 * <pre>
 * loop (i = 0) { if i == 2 { break }; f(i); continue i + 1 }
 * f(0); f(1)
 * </pre>
 */
@Component
public final class Unroll implements Pass {
    private static final String MAX_TRIPS = "max-trips";
    private static final String MAX_SIZE = "max-size";

    /** How much further the limits go for a loop that keeps an array in memory, or has a hint but holds loops. */
    private static final int BONUS = 4;

    private static final int MIN_HINTED_TRIPS = 8;

    /** The most instructions that unrolling adds to one shader, whatever the source asks for. */
    private static final int MAX_GROWTH = 100_000;

    @Override
    public PassInfo info() {
        return PassInfo.named("opt.unroll", "Unrolls loops with a known trip count.")
                .before(IrProperties.OFFSETS)
                .option(Option.ofInteger(MAX_TRIPS, 32, "The most trips of a loop that has no hint."))
                .option(Option.ofInteger(MAX_SIZE, 512, "The most instructions that such a loop may become."))
                .provides(IrProperties.TUNED)
                .build();
    }

    @Override
    public void run(Shader shader, PassContext context) {
        Unroller unroller = new Unroller(context.integerOption(MAX_TRIPS), context.integerOption(MAX_SIZE));
        while (unroller.visit(shader.body())) {
            context.checkCancelled();
            context.simplify(shader);
        }
    }

    /** What a loop's body holds, at any depth. */
    private static final class Contents implements Consumer<Instruction> {
        private int cost;
        private int instructions;
        private boolean hasLoop;
        private boolean indexesLocal;

        @Override
        public void accept(Instruction instruction) {
            cost += Blocks.cost(instruction);
            instructions++;
            hasLoop |= instruction instanceof Loop;
            indexesLocal |= instruction instanceof Deref deref
                    && deref.link() instanceof Deref.Element
                    && !(deref.index() instanceof Constant)
                    && deref.space() == Space.LOCAL;
        }
    }

    private static final class Unroller {
        private final long maxTrips;
        private final long maxSize;
        private int room = MAX_GROWTH;

        Unroller(int maxTrips, int maxSize) {
            this.maxTrips = maxTrips;
            this.maxSize = maxSize;
        }

        /** A loop waits for the next round if one inside it was unrolled, since its size is not known until then. */
        boolean visit(Block block) {
            boolean changed = false;
            for (Instruction instruction : block) {
                if (instruction instanceof If branch) {
                    changed |= visit(branch.thenBlock());
                    changed |= visit(branch.elseBlock());
                } else if (instruction instanceof Loop loop) {
                    changed |= visit(loop.body()) || attempt(loop);
                }
            }
            return changed;
        }

        private boolean attempt(Loop loop) {
            if (!loop.repeats() || loop.hint() == Construct.Hint.KEEP) {
                return false;
            }
            Contents contents = new Contents();
            loop.body().walk(contents);
            TripCount count =
                    TripCount.of(loop, (int) Math.min(room / contents.instructions, allowedTrips(loop, contents)));
            if (count != null) {
                room -= count.trips() * contents.instructions;
                unroll(loop, count);
            }
            return count != null;
        }

        private long allowedTrips(Loop loop, Contents contents) {
            long affordable = maxSize / Math.max(1, contents.cost);
            if (loop.hint() == Construct.Hint.EXPAND) {
                // Copying the loops inside saves little of the time that they take.
                return contents.hasLoop ? Math.max(MIN_HINTED_TRIPS, affordable * BONUS) : MAX_GROWTH;
            }
            if (contents.indexesLocal) {
                return Math.max(1, Math.min(isCounted(loop) ? maxTrips * BONUS : maxTrips, affordable * BONUS));
            }
            return Math.max(1, contents.hasLoop ? 0 : Math.min(maxTrips, affordable));
        }

        /** Whether a loop's only exit is one comparison. If data can end it too, the trip count is only a guard. */
        private static boolean isCounted(Loop loop) {
            return loop.exits().size() == 1
                    && loop.exits().get(0).block().owner() instanceof If test
                    && test.condition() instanceof Operation comparison
                    && comparison.operandSize() != comparison.bitSize();
        }

        /** Copies of the body go in front of it, and the body itself becomes the last trip, which leaves early. */
        private static void unroll(Loop loop, TripCount count) {
            Shader shader = loop.shader();
            Jump back = loop.body().terminator();
            Instruction first = loop.body().first();
            Cloner cloner = new Cloner(shader);
            Value[] carried = loop.operands();
            for (int trip = 0; trip < count.trips(); trip++) {
                for (Phi parameter : loop.parameters()) {
                    cloner.map(parameter, carried[parameter.index()]);
                }
                for (Instruction original = first; original != back; original = Blocks.after(original)) {
                    cloner.copy(original, first);
                }
                carried = cloner.operandsOf(back);
            }
            for (Phi parameter : loop.parameters()) {
                parameter.replaceUsesWith(carried[parameter.index()]);
            }
            If test = (If) Objects.requireNonNull(count.exit().block().owner());
            test.setOperand(
                    0, shader.constant(test.condition().bitSize(), count.exit().block() == test.thenBlock() ? -1 : 0));
            loop.body().breakFrom(loop, Blocks.undefined(loop.results()));
        }
    }
}
