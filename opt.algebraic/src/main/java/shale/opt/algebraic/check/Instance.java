package shale.opt.algebraic.check;

import java.util.ArrayList;
import java.util.List;
import shale.ir.api.type.BaseType;
import shale.opt.algebraic.syntax.Classes;
import shale.opt.algebraic.syntax.Rule;
import shale.opt.algebraic.syntax.Term;

/** A rule with one size and one width chosen for each of its terms. */
final class Instance {
    /** The most usual first, so that a counterexample is at a familiar size. */
    private static final int[] SIZES = {32, 1, 16, 64, 8};

    private static final int[] WIDTHS = {1, 2, 3, 4, 8, 16};
    private static final int MAX_INSTANCES = 1024;

    private final Rule rule;
    private final int[] sizes;
    private final int[] widths;

    private Instance(Rule rule, int[] sizes, int[] widths) {
        this.rule = rule;
        this.sizes = sizes;
        this.widths = widths;
    }

    /** Every size that a rule allows. Widths matter only where an opcode works across components. */
    static List<Instance> all(Rule rule) {
        boolean horizontal = rule.terms().stream()
                .anyMatch(term ->
                        term instanceof Term.Apply apply && !apply.opcode().isPerComponent());
        List<Instance> instances = new ArrayList<>();
        List<int[]> widthChoices = choices(rule, false, horizontal);
        for (int[] sizes : choices(rule, true, true)) {
            for (int[] widths : widthChoices) {
                instances.add(new Instance(rule, sizes, widths));
            }
            limit(rule, instances.size());
        }
        return instances;
    }

    private static List<int[]> choices(Rule rule, boolean ofSizes, boolean every) {
        Classes classes = ofSizes ? rule.sizes() : rule.widths();
        List<int[]> choices = List.of(new int[rule.terms().size()]);
        for (int term = 0; term < rule.terms().size(); term++) {
            List<int[]> extended = new ArrayList<>();
            for (int[] choice : choices) {
                for (int option : options(rule, classes, term, choice, every)) {
                    int[] next = choice.clone();
                    next[term] = option;
                    extended.add(next);
                }
            }
            choices = extended;
            limit(rule, choices.size());
        }
        return choices;
    }

    private static List<Integer> options(Rule rule, Classes classes, int term, int[] chosen, boolean every) {
        boolean ofSizes = classes == rule.sizes();
        if (classes.leader(term) != term) {
            return List.of(chosen[classes.leader(term)]);
        }
        if (term >= rule.patternLength() || !every) {
            return List.of(ofSizes ? rule.unmatchedSize(term, 1) : rule.leastWidth(term));
        }
        List<Integer> options = new ArrayList<>();
        for (int option : ofSizes ? SIZES : WIDTHS) {
            if ((classes.allowed(term) & (ofSizes ? option : 1 << option)) != 0) {
                options.add(option);
            }
        }
        return options;
    }

    private static void limit(Rule rule, int count) {
        if (count > MAX_INSTANCES) {
            throw Soundness.refusal(
                    rule,
                    "allows more than " + MAX_INSTANCES + " combinations of sizes and widths; give some with '@'");
        }
    }

    /** Whether it differs from another instance only in having booleans of more than one bit. */
    boolean hasWideBooleans() {
        return rule.terms().stream()
                .anyMatch(term -> rule.sizes().allowed(term.id()) == BaseType.BOOL.sizes() && size(term) > 1);
    }

    Rule rule() {
        return rule;
    }

    int size(Term term) {
        return sizes[term.id()];
    }

    int width(Term term) {
        return widths[term.id()];
    }
}
