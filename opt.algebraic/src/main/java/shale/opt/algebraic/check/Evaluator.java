package shale.opt.algebraic.check;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import shale.ir.api.opcode.Arithmetic;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.FloatModes;
import shale.ir.api.opcode.Floats;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.Opcode;
import shale.ir.api.type.BaseType;
import shale.opt.algebraic.syntax.Term;

/** Evaluates the terms of an instance with the opcode table, and tracks which results are undefined. */
final class Evaluator {
    private static final long[] NONE = new long[16];

    private final Instance instance;
    private final long[][] values;

    /** By term: a mask of the components that are undefined. */
    private final int[] undefined;

    private final Arithmetic[] arithmetic;
    private final long[][][] operands;
    private @Nullable SplittableRandom noise;
    private double tolerance;

    Evaluator(Instance instance, FloatModes modes) {
        this.instance = instance;
        List<Term> terms = instance.rule().terms();
        values = new long[terms.size()][];
        undefined = new int[terms.size()];
        arithmetic = new Arithmetic[terms.size()];
        operands = new long[terms.size()][][];
        for (Term term : terms) {
            values[term.id()] = term instanceof Term.Reference reference
                    ? values[reference.target().id()]
                    : new long[instance.width(term)];
            if (term instanceof Term.Literal literal) {
                Arrays.fill(values[term.id()], literal.bits(instance.size(term)));
            } else if (term instanceof Term.SizeOf of) {
                Arrays.fill(values[term.id()], instance.size(of.source()));
            }
        }
        for (Term term : terms) {
            if (term instanceof Term.Apply apply) {
                Term sizing = apply.operands().get(apply.opcode().sizingOperand());
                arithmetic[term.id()] = new Arithmetic(instance.size(sizing), instance.size(term), modes);
                operands[term.id()] = apply.operands().stream().map(this::value).toArray(long[][]::new);
            }
        }
    }

    /** A term's components. Those of a variable are the inputs, which the caller writes. */
    long[] value(Term term) {
        return values[term.id()];
    }

    boolean isDefined(Term term, int component) {
        return (undefined[term.id()] >> component & 1) == 0;
    }

    /** How far an implementation of an approximate opcode may be from one component of its last result. */
    double allowedError(Term.Apply apply, int component) {
        long[][] inputs = operands[apply.id()];
        return apply.opcode()
                .allowedError(
                        arithmetic[apply.id()],
                        value(apply)[component],
                        inputs[0][component],
                        inputs[Math.min(1, inputs.length - 1)][component]);
    }

    /** From now on, moves each rounded result by a fraction of itself, in a random direction. Null stops that. */
    void perturb(@Nullable SplittableRandom random, double fraction) {
        noise = random;
        tolerance = fraction;
    }

    void evaluate(Term term) {
        if (term instanceof Term.Apply apply) {
            int inherited = 0;
            for (int i = 0; i < apply.operands().size(); i++) {
                Term operand = apply.operands().get(i);
                evaluate(operand);
                inherited |= undefined[operand.id()] | malformedBooleans(apply.opcode(), i, operand);
            }
            undefined[term.id()] =
                    apply.opcode().isPerComponent() ? perComponent(apply, inherited) : across(apply, inherited);
            if (noise != null && rounds(apply.opcode())) {
                addNoise(apply, noise);
            }
        } else if (term instanceof Term.Reference reference) {
            undefined[term.id()] = undefined[reference.target().id()];
        } else if (term instanceof Term.Select select) {
            Arrays.setAll(
                    value(term), i -> value(select.source())[select.components().get(i)]);
            undefined[term.id()] = undefined[select.source().id()] == 0 ? 0 : -1;
        }
    }

    /** A boolean that is neither zero nor all ones has no meaning. */
    private int malformedBooleans(Opcode opcode, int index, Term operand) {
        int malformed = 0;
        if (opcode.operand(index).base() == BaseType.BOOL) {
            long[] components = value(operand);
            for (int i = 0; i < components.length; i++) {
                malformed |= components[i] == 0 || components[i] == Bits.mask(instance.size(operand)) ? 0 : 1 << i;
            }
        }
        return malformed;
    }

    private int perComponent(Term.Apply apply, int inherited) {
        long[][] inputs = operands[apply.id()];
        long[] a = inputs[0];
        long[] b = inputs.length > 1 ? inputs[1] : NONE;
        long[] c = inputs.length > 2 ? inputs[2] : NONE;
        long[] d = inputs.length > 3 ? inputs[3] : NONE;
        Opcode opcode = apply.opcode();
        Arithmetic math = arithmetic[apply.id()];
        long[] result = value(apply);
        int mask = 0;
        for (int i = 0; i < result.length; i++) {
            result[i] = opcode.evaluate(math, a[i], b[i], c[i], d[i]);
            int taken = opcode == Op.BCSEL ? undefinedInChoice(apply, a[i] != 0) : inherited;
            mask |= opcode.isDefined(math, a[i], b[i], c[i], d[i]) ? taken & 1 << i : 1 << i;
        }
        return mask;
    }

    /** What a selection does not choose cannot harm it. */
    private int undefinedInChoice(Term.Apply select, boolean first) {
        Term test = select.operands().get(0);
        return undefined[test.id()]
                | malformedBooleans(Op.BCSEL, 0, test)
                | undefined[select.operands().get(first ? 1 : 2).id()];
    }

    private int across(Term.Apply apply, int inherited) {
        long[] result = apply.opcode().evaluate(arithmetic[apply.id()], operands[apply.id()]);
        System.arraycopy(result, 0, value(apply), 0, result.length);
        return inherited == 0 ? 0 : -1;
    }

    private static boolean rounds(Opcode opcode) {
        if (!(opcode instanceof Op op)) {
            return opcode.result().base() == BaseType.FLOAT;
        }
        return switch (op) {
            case FNEG, FABS, FSAT, FSIGN, FFLOOR, FCEIL, FTRUNC, FROUND_EVEN, B2F, I2F, U2F -> false;
            case FMIN, FMAX, FMIN3, FMAX3, FMED3, FREXP_SIG, CUBE_FACE_INDEX -> false;
            default -> opcode.result().base() == BaseType.FLOAT;
        };
    }

    private void addNoise(Term.Apply apply, SplittableRandom random) {
        long[] result = value(apply);
        int size = instance.size(apply);
        boolean sums = apply.opcode() == Op.FLRP || apply.opcode() == Op.FDOT || apply.opcode() == Op.FDPH;
        // These round products that the result, where they cancel, is much smaller than.
        double hidden = sums ? Math.pow(largestOperand(apply), 2) : 0;
        for (int i = 0; i < result.length; i++) {
            double value = Floats.value(result[i], size);
            double error = tolerance * Math.max(Math.abs(value), hidden);
            result[i] = Floats.bits(random.nextBoolean() ? value + error : value - error, size);
        }
    }

    private double largestOperand(Term.Apply apply) {
        return Arrays.stream(operands[apply.id()])
                .flatMapToLong(Arrays::stream)
                .mapToDouble(bits -> Math.abs(Floats.value(bits, instance.size(apply))))
                .max()
                .orElse(0);
    }
}
