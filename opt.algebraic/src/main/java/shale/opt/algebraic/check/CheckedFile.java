package shale.opt.algebraic.check;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import shale.ir.api.opcode.OpcodeTable;
import shale.ir.api.service.Phase;
import shale.ir.api.source.CompileException;
import shale.ir.api.source.Diagnostic;
import shale.opt.algebraic.api.CheckSummary;
import shale.opt.algebraic.match.RuleSession;
import shale.opt.algebraic.syntax.Rule;
import shale.opt.algebraic.syntax.RuleFile;
import shale.opt.algebraic.syntax.RuleLine;

/** A file whose rules are well formed, sound, and come to an end among themselves and with the shipped ones. */
public final class CheckedFile {
    /** A file with more wrong lines than this is hardly a rule file. */
    private static final int MAX_ERRORS = 50;

    private final RuleFile file;
    private final OpcodeTable opcodes;
    private final Map<RuleLine, Soundness.Witness> witnesses = new LinkedHashMap<>();
    private final List<Diagnostic> errors = new ArrayList<>();
    private final List<Diagnostic> warnings = new ArrayList<>();
    private final List<RuleLine> deferred = new ArrayList<>();
    private int instances;
    private long samples;

    /** Throws a {@link CompileException} with an error for each rule that is refused. */
    public CheckedFile(RuleFile file, List<RuleFile> shipped, OpcodeTable opcodes) {
        this.file = file;
        this.opcodes = opcodes;
        Set<String> names = new HashSet<>();
        file.lines().forEach(line -> checkRule(line, names));
        failOnErrors();
        refuseCycles(List.of(file), List.of());
        if (file.phases().equals(Set.of(Phase.OPTIMIZE))) {
            deferUndone(shipped);
        }
        refuseCycles(parts(), shipped);
    }

    /** The file, with any rules that the shipped ones would undo moved to a part for the lowering phase. */
    public List<RuleFile> parts() {
        List<RuleLine> kept = new ArrayList<>(file.lines());
        kept.removeAll(deferred);
        return deferred.isEmpty()
                ? List.of(file)
                : List.of(file.part(file.phases(), kept), file.part(Set.of(Phase.LOWER), deferred));
    }

    public CheckSummary summary() {
        return new CheckSummary(witnesses.size(), instances, samples, warnings);
    }

    private void checkRule(RuleLine line, Set<String> names) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("the check was cancelled");
        }
        try {
            Rule rule = line.rule();
            if (!names.add(rule.name())) {
                throw Soundness.refusal(rule, "has the label of an earlier one");
            }
            Soundness soundness = Soundness.of(rule);
            witnesses.put(line, soundness.witness());
            instances += soundness.instanceCount();
            samples += soundness.sampleCount();
        } catch (CompileException e) {
            errors.addAll(e.diagnostics());
            if (errors.size() >= MAX_ERRORS) {
                errors.add(Diagnostic.note(e.diagnostics().get(0).location(), "the lines after this are not checked"));
                failOnErrors();
            }
        }
    }

    private void deferUndone(List<RuleFile> shipped) {
        Cycles cycles = cycles(List.of(file), shipped);
        for (RuleLine line : file.lines()) {
            List<Rule> cycle = cycles.from(witnessOf(line), Phase.OPTIMIZE);
            if (cycle.contains(line.rule())) {
                deferred.add(line);
                warnings.add(describe(
                        Diagnostic.Severity.WARNING, line, cycle, ", so this one waits for the phase 'lower'"));
            }
        }
    }

    private void refuseCycles(List<RuleFile> own, List<RuleFile> others) {
        Cycles cycles = cycles(own, others);
        Set<Set<Rule>> reported = new HashSet<>();
        for (RuleFile part : own) {
            for (Phase phase : part.phases()) {
                for (RuleLine line : part.lines()) {
                    List<Rule> cycle = cycles.from(witnessOf(line), phase);
                    if (!cycle.isEmpty() && reported.add(Set.copyOf(cycle))) {
                        errors.add(describe(Diagnostic.Severity.ERROR, line, cycle, ""));
                    }
                }
            }
        }
        failOnErrors();
    }

    private Cycles cycles(List<RuleFile> own, List<RuleFile> others) {
        List<RuleFile> all = new ArrayList<>(own);
        all.addAll(others);
        return new Cycles(all, opcodes);
    }

    private Soundness.Witness witnessOf(RuleLine line) {
        return Objects.requireNonNull(witnesses.get(line));
    }

    private static Diagnostic describe(Diagnostic.Severity severity, RuleLine line, List<Rule> cycle, String outcome) {
        List<Diagnostic> notes = cycle.stream()
                .filter(rule -> !rule.equals(line.rule()))
                .map(rule -> Diagnostic.note(rule.location(), "this is " + rule.name()))
                .toList();
        return new Diagnostic(severity, line.rule().location(), 1, RuleSession.describeCycle(cycle) + outcome, notes);
    }

    private void failOnErrors() {
        if (!errors.isEmpty()) {
            throw new CompileException(errors);
        }
    }
}
