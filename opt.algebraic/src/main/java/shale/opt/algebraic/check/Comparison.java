package shale.opt.algebraic.check;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Floats;
import shale.ir.api.opcode.Op;
import shale.ir.api.type.BaseType;
import shale.opt.algebraic.syntax.Rule;
import shale.opt.algebraic.syntax.Term;

/** Compares the two sides of an instance on the inputs that its evaluator holds. */
final class Comparison {
    private static final int PERTURBATIONS = 48;

    private final Instance instance;
    private final Rule rule;
    private final Evaluator evaluator;

    /** The terms whose values are read as floats. */
    private final List<Term> floats = new ArrayList<>();

    private final boolean tolerant;
    private final double tolerance;

    Comparison(Instance instance, Evaluator evaluator) {
        this.instance = instance;
        this.evaluator = evaluator;
        rule = instance.rule();
        boolean mediump = false;
        for (Term term : rule.terms()) {
            if (term instanceof Term.Apply apply) {
                mediump |= apply.opcode() == Op.F2FMP;
                collectFloats(apply);
            }
        }
        tolerant = (rule.inexact() || mediump) && !floats.isEmpty();
        int coarsest = floats.stream().mapToInt(instance::size).min().orElse(Long.SIZE);
        tolerance = coarsest == 16 ? 0x1p-8 : coarsest == 32 ? 0x1p-18 : 0x1p-44;
    }

    private void collectFloats(Term.Apply apply) {
        if (apply.opcode().result().base() == BaseType.FLOAT) {
            floats.add(apply);
        }
        for (int i = 0; i < apply.operands().size(); i++) {
            if (apply.opcode().operand(i).base() == BaseType.FLOAT) {
                floats.add(apply.operands().get(i));
            }
        }
    }

    /** Whether the rule is held to a tolerance on ordinary values, and not to every bit on all values. */
    boolean isTolerant() {
        return tolerant;
    }

    /** Whether the evaluated pattern promises anything for these inputs. */
    boolean promises() {
        for (int i = 0; tolerant && i < floats.size(); i++) {
            Term term = floats.get(i);
            if (term.id() < rule.patternLength() && !term.isConstant() && !isOrdinary(term)) {
                return false;
            }
        }
        for (int i = 0; i < instance.width(rule.pattern()); i++) {
            if (evaluator.isDefined(rule.pattern(), i)) {
                return true;
            }
        }
        return false;
    }

    /** Zero, or well away from overflow and underflow. */
    private boolean isOrdinary(Term term) {
        int size = instance.size(term);
        double least = Math.pow(Floats.smallestNormal(size), 2.0 / 3);
        for (long bits : evaluator.value(term)) {
            double magnitude = Math.abs(Floats.value(bits, size));
            if (magnitude != 0 && !(magnitude >= least && magnitude <= 1 / least)) {
                return false;
            }
        }
        return true;
    }

    /** Evaluates the replacement, and compares it with the evaluated pattern. */
    boolean agrees() {
        evaluator.evaluate(rule.replacement());
        for (int i = 0; i < instance.width(rule.pattern()); i++) {
            if (evaluator.isDefined(rule.pattern(), i) && !(evaluator.isDefined(rule.replacement(), i) && agrees(i))) {
                return false;
            }
        }
        return true;
    }

    private boolean agrees(int component) {
        long left = evaluator.value(rule.pattern())[component];
        long right = evaluator.value(rule.replacement())[component];
        if (left == right) {
            return true;
        }
        if (yieldsFloat(rule.pattern(), component) || (tolerant && yieldsFloat(rule.replacement(), component))) {
            int size = instance.size(rule.pattern());
            return floatsAgree(Floats.value(left, size), Floats.value(right, size), component);
        }
        return tolerant && overlapsWhenPerturbed(component, false);
    }

    private boolean floatsAgree(double left, double right, int component) {
        if (Double.isNaN(left) || Double.isNaN(right)) {
            return Double.isNaN(left) && Double.isNaN(right);
        }
        double allowed = Math.max(allowedError(rule.pattern(), component), tolerant ? tolerance * Math.abs(left) : 0);
        if (allowed > 0 || tolerant) {
            int size = instance.size(rule.pattern());
            if (Math.abs(bounded(left, size) - bounded(right, size)) <= allowed) {
                return true;
            }
        }
        return tolerant && Double.isFinite(right) && overlapsWhenPerturbed(component, true);
    }

    /** Within an error bound, infinity is the number after the largest. */
    private static double bounded(double value, int size) {
        double largest = Floats.value(Floats.bits(Double.POSITIVE_INFINITY, size) - 1, size);
        return Math.max(-largest, Math.min(largest, value));
    }

    private double allowedError(Term.Apply root, int component) {
        return root.opcode().result().base() == BaseType.FLOAT ? evaluator.allowedError(root, component) : 0;
    }

    private boolean yieldsFloat(Term term, int component) {
        if (term instanceof Term.Apply apply) {
            if (apply.opcode() == Op.BCSEL) {
                boolean first = evaluator.value(apply.operands().get(0))[component] != 0;
                return yieldsFloat(apply.operands().get(first ? 1 : 2), component);
            }
            return apply.opcode() == Op.VEC
                    ? yieldsFloat(apply.operands().get(component), 0)
                    : apply.opcode().result().base() == BaseType.FLOAT;
        }
        return term instanceof Term.Literal literal && literal.real();
    }

    /** Cancellation, rounding to whole numbers and comparisons turn small errors into large ones, on either side. */
    private boolean overlapsWhenPerturbed(int component, boolean real) {
        double[] least = {Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY};
        double[] greatest = {Double.NEGATIVE_INFINITY, Double.NEGATIVE_INFINITY};
        int size = instance.size(rule.pattern());
        evaluator.perturb(new SplittableRandom(1), tolerance);
        for (int round = 0; round <= PERTURBATIONS; round++) {
            if (round == PERTURBATIONS) {
                evaluator.perturb(null, 0);
            }
            for (int side = 0; side < 2; side++) {
                Term term = side == 0 ? rule.pattern() : rule.replacement();
                evaluator.evaluate(term);
                long bits = evaluator.value(term)[component];
                double value = real ? Floats.value(bits, size) : (double) Bits.signed(bits, size);
                least[side] = value < least[side] ? value : least[side];
                greatest[side] = value > greatest[side] ? value : greatest[side];
            }
        }
        return least[0] <= greatest[1] && least[1] <= greatest[0];
    }

    /** The current inputs and both results, in words. */
    String counterexample() {
        StringJoiner inputs = new StringJoiner(", ", "with ", ", ").setEmptyValue("");
        for (Term term : rule.terms()) {
            if (term instanceof Term.Variable variable) {
                boolean real = floats.stream()
                        .anyMatch(use ->
                                (use instanceof Term.Reference again ? again.target() : use).id() == term.id());
                inputs.add(variable.name() + "@" + instance.size(term) + " = " + format(term, real));
            }
        }
        boolean real = yieldsFloat(rule.pattern(), 0);
        return inputs + "the left side gives " + format(rule.pattern(), real) + " but the right side gives "
                + format(rule.replacement(), real);
    }

    private String format(Term term, boolean real) {
        int size = instance.size(term);
        long[] components = evaluator.value(term);
        StringJoiner text = components.length == 1 ? new StringJoiner("") : new StringJoiner(", ", "[", "]");
        for (int i = 0; i < components.length; i++) {
            text.add(evaluator.isDefined(term, i) ? format(components[i], size, real) : "an undefined result");
        }
        return text.toString();
    }

    private static String format(long bits, int size, boolean real) {
        if (size == 1) {
            return Boolean.toString(bits != 0);
        }
        double value = Floats.value(bits, size);
        String number = !real
                ? Long.toString(Bits.signed(bits, size))
                : size == 64 ? Double.toString(value) : Float.toString((float) value);
        return number + String.format(" (0x%0" + size / 4 + "x)", bits);
    }
}
