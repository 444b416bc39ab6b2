package shale.opt.algebraic.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import shale.ir.api.opcode.Property;
import shale.ir.api.source.Location;
import shale.ir.api.type.BaseType;
import shale.opt.algebraic.api.RuleCondition;

/** Reads one line of the form {@code [~] pattern [if condition] => replacement}. */
final class RuleParser {
    /** Matching tries both orders of each commutative operation, so their number bounds its time. */
    private static final int MAX_COMMUTATIVE = 12;

    private static final int MAX_CONDITIONS = 64;

    private final Cursor cursor;
    private final Names names;
    private final Inference inference;
    private final TermParser terms;
    private int conditionCount;

    private RuleParser(Location line, Names names) {
        this.names = names;
        cursor = new Cursor(line);
        inference = new Inference(cursor);
        terms = new TermParser(cursor, names.opcodes(), inference);
    }

    static Rule parse(Location line, Names names) {
        return new RuleParser(line, names).rule(line);
    }

    private Rule rule(Location line) {
        Location start = new Location(line.file(), line.line(), cursor.offset() + 1, line.sourceLine());
        boolean inexact = cursor.accept("~");
        Term.Apply pattern = pattern();
        int patternLength = terms.terms().size();
        Condition condition = cursor.acceptWord("if") ? junction(false) : null;
        cursor.expect("=>");
        Term replacement = terms.term(pattern.opcode().result().base());
        if (!cursor.atEnd()) {
            throw cursor.expected("the end of the line");
        }
        refuseRoot(replacement);
        inference.join(replacement.id(), 0);
        inference.finish(terms.terms());
        String label = terms.rootLabel();
        String file = line.file()
                .substring(Math.max(line.file().lastIndexOf('/'), line.file().lastIndexOf('\\')) + 1);
        return new Rule(
                label != null ? label : file + ":" + line.line(),
                start,
                inexact,
                List.copyOf(terms.terms()),
                patternLength,
                condition,
                replacement,
                inference.sizes(),
                inference.widths());
    }

    private Term.Apply pattern() {
        if (!(terms.term(null) instanceof Term.Apply pattern)) {
            throw inference.error(0, "a pattern must be an operation, as in fneg(a)");
        }
        int commutative = 0;
        for (Term term : terms.terms()) {
            if (term instanceof Term.Apply apply
                    && apply.opcode().is(Property.COMMUTATIVE)
                    && ++commutative > MAX_COMMUTATIVE) {
                throw inference.error(
                        term.id(), "a pattern may have at most " + MAX_COMMUTATIVE + " commutative operations");
            }
        }
        terms.endPattern();
        return pattern;
    }

    private void refuseRoot(Term replacement) {
        for (Term term : terms.terms().subList(replacement.id(), terms.terms().size())) {
            if ((term instanceof Term.Reference reference && reference.target().id() == 0)
                    || (term instanceof Term.Select select && select.source().id() == 0)) {
                throw inference.error(term.id(), "a replacement cannot use the value that it replaces");
            }
        }
    }

    /** Reads conditions joined by {@code &&} if {@code both}, and otherwise by {@code ||}, which binds less. */
    private Condition junction(boolean both) {
        int start = cursor.offset();
        Condition left = both ? primary() : junction(true);
        while (cursor.accept(both ? "&&" : "||")) {
            Condition right = both ? primary() : junction(true);
            left = new Condition.Junction(cursor.since(start), both, left, right);
        }
        return left;
    }

    private Condition primary() {
        int start = cursor.offset();
        if (++conditionCount > MAX_CONDITIONS) {
            throw cursor.error(start, "a condition may have at most " + MAX_CONDITIONS + " parts");
        }
        if (cursor.accept("!")) {
            Condition operand = primary();
            return new Condition.Not(cursor.since(start), operand);
        }
        if (cursor.accept("(")) {
            Condition inner = junction(false);
            cursor.expect(")");
            return inner;
        }
        if (names.opcodes().resolve(cursor.peek()) != null) {
            return holds(start);
        }
        String name = cursor.word("a condition");
        return name.equals("has") || name.equals("native") ? aboutTarget(start, name) : test(start, name);
    }

    private Condition holds(int start) {
        Term term = terms.term(BaseType.BOOL);
        if (!(term instanceof Term.Apply apply) || apply.opcode().result().base() != BaseType.BOOL) {
            throw cursor.error(start, "an operation that serves as a condition must be a comparison");
        }
        requireConstant(term);
        return new Condition.Holds(cursor.since(start), term);
    }

    private Condition aboutTarget(int start, String question) {
        cursor.expect("(");
        int offset = cursor.offset();
        String word = cursor.word(question.equals("has") ? "a feature" : "an opcode");
        cursor.expect(")");
        return question.equals("has")
                ? new Condition.Feature(cursor.since(start), word)
                : new Condition.Native(
                        cursor.since(start), terms.opcode(offset, word).opcode());
    }

    private Condition test(int start, String name) {
        RuleCondition test = names.conditions().get(name);
        if (test == null) {
            throw cursor.error(
                    start,
                    "unknown condition '" + name + "'; besides comparisons, has and native, there are "
                            + String.join(", ", new TreeSet<>(names.conditions().keySet())));
        }
        List<Term> arguments = new ArrayList<>();
        cursor.expect("(");
        while (!cursor.accept(")")) {
            if (!arguments.isEmpty()) {
                cursor.expect(",");
            }
            Term argument = terms.term(null);
            if (!(argument instanceof Term.Reference)) {
                requireConstant(argument);
            }
            arguments.add(argument);
            inference.join(argument.id(), arguments.get(0).id());
        }
        if (arguments.size() != test.arity()) {
            throw cursor.error(
                    start,
                    "'" + name + "' takes " + test.arity() + (test.arity() == 1 ? " argument" : " arguments") + ", not "
                            + arguments.size());
        }
        return new Condition.Test(cursor.since(start), test, List.copyOf(arguments));
    }

    private void requireConstant(Term term) {
        if (!term.isConstant()) {
            throw inference.error(
                    term.id(), "a condition can compute only with constants, which a pattern marks with '#'");
        }
    }
}
