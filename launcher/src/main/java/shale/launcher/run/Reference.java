package shale.launcher.run;

import java.util.List;
import java.util.Optional;
import shale.ir.api.Shader;
import shale.sim.core.SimulationException;

/**
 * What the interpreter gives for a program on made-up inputs, which any other form of the program must give too. Results
 * that come from undefined values are left out.
 */
public final class Reference {
    /** Floats agree within this: absolute up to 1, and relative above. It leaves room for 16-bit arithmetic. */
    private static final double TOLERANCE = 1e-2;

    /** Optimizing changes rounding, which a shader may turn into a step. This share of what it writes may differ. */
    private static final double STRAY_SHARE = 0.02;

    private static final byte ZERO = 0;

    /** Repeated, this is an ordinary float at every size. */
    private static final byte NOT_ZERO = 0x3f;

    private final List<Shader> declarations;
    private final int seed;
    private final Results results;
    private final boolean partlyUndefined;
    private final long written;

    /**
     * Runs a program on the inputs of one seed.
     *
     * @param program on the interpreter, and in its earliest form, since inputs are made for its declarations
     * @throws SimulationException if it does not finish on them
     */
    public Reference(LoadedProgram program, int seed) {
        declarations = program.shaders();
        this.seed = seed;
        results = SeededRun.of(program, declarations, seed, ZERO);
        partlyUndefined = results.keepCommon(SeededRun.of(program, declarations, seed, NOT_ZERO));
        Results before = new Results();
        new SeededInputs(declarations, seed, ZERO).readStorage(before);
        written = results.changesFrom(before);
    }

    /** Looks for a seed on which a program finishes and writes something that depends on the inputs. */
    public static Optional<Reference> find(LoadedProgram program) {
        Optional<Reference> secondBest = Optional.empty();
        for (int seed = 0; seed < SeededInputs.MAGNITUDES; seed++) {
            Optional<Reference> found = telling(program, seed);
            if (found.isPresent() && !found.get().partlyUndefined) {
                return found;
            }
            secondBest = secondBest.or(() -> found);
        }
        return secondBest;
    }

    private static Optional<Reference> telling(LoadedProgram program, int seed) {
        try {
            Reference reference = new Reference(program, seed);
            Results other = SeededRun.of(program, program.shaders(), seed + SeededInputs.MAGNITUDES, ZERO);
            boolean telling = reference.written > (program.canDraw() ? SeededRun.POSITIONS : 0)
                    && reference.results.changesFrom(other) > 0;
            return telling ? Optional.of(reference) : Optional.empty();
        } catch (SimulationException unsuitableInputs) {
            return Optional.empty();
        }
    }

    public int seed() {
        return seed;
    }

    /** Returns whether some results come from undefined values. */
    public boolean isPartlyUndefined() {
        return partlyUndefined;
    }

    /** Runs another form of the program on the same inputs, and says how its results differ, if they do. */
    public Optional<String> difference(LoadedProgram other) {
        return difference(other, TOLERANCE, STRAY_SHARE);
    }

    /** As {@link #difference(LoadedProgram)}, with a tolerance for floats and a share of results that may differ. */
    public Optional<String> difference(LoadedProgram other, double tolerance, double strayShare) {
        try {
            Results found = SeededRun.of(other, declarations, seed, ZERO);
            return results.difference(found, tolerance, (long) (strayShare * written));
        } catch (SimulationException e) {
            return Optional.ofNullable(e.getMessage());
        }
    }
}
