package shale.opt.algebraic.check;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.ir.api.opcode.FloatMode;
import shale.ir.api.opcode.FloatModes;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.Rounding;
import shale.ir.api.source.CompileException;
import shale.ir.api.type.BaseType;
import shale.opt.algebraic.syntax.Rule;
import shale.opt.algebraic.syntax.Term;

/** Looks for inputs on which the two sides of a rule differ, at every size and in both rounding modes. */
final class Soundness {
    private static final FloatMode TRUNCATING = new FloatMode(Rounding.TOWARD_ZERO, false, false);
    private static final FloatModes TOWARD_ZERO = new FloatModes(TRUNCATING, TRUNCATING, TRUNCATING);

    /** Arithmetic toward zero is slow, and wide booleans add little, so those get a spread of the samples. */
    private static final int SPREAD_SAMPLES = 400;

    /** A condition that few inputs meet earns extra draws, until this many have met it. */
    private static final int WANTED_SAMPLES = 500;

    private static final int MAX_EXTRA_DRAWS = 30_000;

    private final Rule rule;
    private int instanceCount;
    private long sampleCount;
    private @Nullable Witness witness;

    /** Inputs for which the rule's condition may hold. */
    record Witness(Instance instance, long[][] values) {}

    private Soundness(Rule rule) {
        this.rule = rule;
    }

    /** Throws a {@link CompileException} with a counterexample if the rule is unsound. */
    static Soundness of(Rule rule) {
        Soundness soundness = new Soundness(rule);
        soundness.check();
        return soundness;
    }

    static CompileException refusal(Rule rule, String predicate) {
        return new CompileException(rule.location(), "the rule " + rule.name() + " " + predicate);
    }

    int instanceCount() {
        return instanceCount;
    }

    long sampleCount() {
        return sampleCount;
    }

    Witness witness() {
        if (witness == null) {
            throw refusal(
                    rule, "cannot be tested: on no input tried does its condition hold with its left side defined");
        }
        return witness;
    }

    private void check() {
        List<Term> pattern = rule.terms().subList(0, rule.patternLength());
        if (hasAddressMultiply(rule.terms()) && !hasAddressMultiply(pattern)) {
            throw refusal(
                    rule, "is unsound: amul is undefined beyond the variable addressed, so only amul can become it");
        }
        List<Instance> instances = Instance.all(rule);
        instanceCount = instances.size();
        instances.forEach(instance -> check(instance, FloatModes.DEFAULT));
        if (rule.terms().stream()
                .anyMatch(term -> term instanceof Term.Apply apply
                        && apply.opcode().result().base() == BaseType.FLOAT)) {
            instances.forEach(instance -> check(instance, TOWARD_ZERO));
        }
    }

    private static boolean hasAddressMultiply(List<Term> terms) {
        return terms.stream().anyMatch(term -> term instanceof Term.Apply apply && apply.opcode() == Op.AMUL);
    }

    private void check(Instance instance, FloatModes modes) {
        Evaluator evaluator = new Evaluator(instance, modes);
        Comparison comparison = new Comparison(instance, evaluator);
        Premise premise = new Premise(instance, evaluator, modes);
        Inputs inputs = new Inputs(instance, evaluator, comparison.isTolerant());
        boolean truncating = modes.equals(TOWARD_ZERO);
        boolean spread = truncating || instance.hasWideBooleans();
        int step = spread ? inputs.count() / SPREAD_SAMPLES | 1 : 1;
        int limit = inputs.count() + (spread || inputs.isExhaustive() ? 0 : MAX_EXTRA_DRAWS);
        int compared = 0;
        for (int sample = 0; sample < inputs.count() || (sample < limit && compared < WANTED_SAMPLES); sample += step) {
            inputs.write(sample);
            evaluator.evaluate(rule.pattern());
            if (!comparison.promises() || !premise.mayHold()) {
                continue;
            }
            if (!comparison.agrees()) {
                throw refusal(
                        rule,
                        "is unsound" + (truncating ? " when rounding toward zero" : "") + "; counterexample: "
                                + comparison.counterexample());
            }
            // Late samples are random, and so less likely than the edges to meet a rule for a special constant.
            if (!spread && (witness == null || (witness.instance() == instance && Integer.bitCount(compared) == 1))) {
                witness = new Witness(
                        instance,
                        rule.terms().stream()
                                .map(term -> evaluator.value(term).clone())
                                .toArray(long[][]::new));
            }
            compared++;
        }
        sampleCount += compared;
    }
}
