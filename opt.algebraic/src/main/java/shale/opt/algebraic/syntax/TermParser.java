package shale.opt.algebraic.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.Opcode;
import shale.ir.api.opcode.OpcodeTable;
import shale.ir.api.type.BaseType;

/** Reads the terms of one rule, and keeps the names that they introduce. */
final class TermParser {
    private final Cursor cursor;
    private final OpcodeTable opcodes;
    private final Inference inference;
    private final List<Term> terms = new ArrayList<>();
    private final Map<String, Term> named = new HashMap<>();
    private boolean inPattern = true;
    private @Nullable String rootLabel;

    TermParser(Cursor cursor, OpcodeTable opcodes, Inference inference) {
        this.cursor = cursor;
        this.opcodes = opcodes;
        this.inference = inference;
    }

    /** Every term so far, at the index of its id. */
    List<Term> terms() {
        return terms;
    }

    @Nullable
    String rootLabel() {
        return rootLabel;
    }

    void endPattern() {
        inPattern = false;
        inference.endPattern();
    }

    /** Reads a term in a place that expects a type, or none. */
    Term term(@Nullable BaseType place) {
        int offset = cursor.offset();
        boolean constant = cursor.accept("#");
        String word = cursor.word("an operation, a variable or a literal");
        if (constant || Literals.isLiteral(word) || !cursor.accept(":")) {
            return unlabelled(offset, word, constant, place);
        }
        int start = cursor.offset();
        Term term = unlabelled(start, cursor.word("an operation"), false, place);
        if (!(term instanceof Term.Apply)) {
            throw cursor.error(start, "only an operation can have a label");
        }
        if (named.putIfAbsent(word, term) != null) {
            throw cursor.error(offset, "'" + word + "' already names something else");
        }
        rootLabel = term.id() == 0 ? word : rootLabel;
        return term;
    }

    OpcodeTable.Spelling opcode(int offset, String word) {
        OpcodeTable.Spelling spelling = opcodes.resolve(word);
        if (spelling == null) {
            throw cursor.error(offset, "unknown opcode '" + word + "'");
        }
        return spelling;
    }

    private Term unlabelled(int offset, String word, boolean constant, @Nullable BaseType place) {
        int limit = inPattern ? Rule.MAX_PATTERN : Rule.MAX_TERMS;
        if (terms.size() == limit) {
            throw cursor.error(
                    offset, "a " + (inPattern ? "pattern" : "rule") + " may have at most " + limit + " terms");
        }
        int id = inference.add(offset, word);
        // Holds the place until the operands, whose ids come later, have been read.
        terms.add(new Term.Literal(id, false, 0));
        BaseType type = cursor.accept("@") ? qualifier(id) : null;
        Term term;
        if (!Literals.isLiteral(word) && !cursor.sees("(")) {
            term = variable(id, word, constant, type);
        } else if (constant || type != null) {
            throw cursor.error(offset, "only a variable can have " + (constant ? "a '#'" : "a type"));
        } else if (Literals.isLiteral(word)) {
            term = Literals.read(id, word, place, inference);
        } else {
            term = word.equals("size_of") ? sizeOf(id) : apply(id, opcode(offset, word), place);
        }
        terms.set(id, term);
        return term;
    }

    /** Reads what follows an {@code @}: a size, which goes to the inference, a type, or both. */
    private @Nullable BaseType qualifier(int id) {
        int offset = cursor.offset();
        String word = cursor.word("a size or a type");
        BaseType type = null;
        String digits = word;
        for (BaseType candidate : BaseType.values()) {
            if (word.startsWith(candidate.name().toLowerCase(Locale.ROOT))) {
                type = candidate;
                digits = word.substring(candidate.name().length());
                inference.restrictSize(id, candidate.sizes());
            }
        }
        if (digits.isEmpty()) {
            return type;
        }
        if (!List.of("1", "8", "16", "32", "64").contains(digits)) {
            throw cursor.error(
                    offset, "'" + word + "' is no size (1, 8, 16, 32 or 64) and no type (bool, int, uint or float)");
        }
        inference.restrictSize(id, Integer.parseInt(digits));
        return type;
    }

    private Term variable(int id, String word, boolean constant, @Nullable BaseType type) {
        int dot = word.indexOf('.');
        if (dot >= 0) {
            return select(id, word.substring(0, dot), word.substring(dot + 1));
        }
        if (inPattern && !named.containsKey(word)) {
            Term variable = new Term.Variable(id, word, constant, type);
            named.put(word, variable);
            return variable;
        }
        Term target = lookUp(id, word);
        if ((constant && !target.isConstant())
                || (type != null && !(target instanceof Term.Variable first && first.type() == type))) {
            throw inference.error(id, "a '#' or a type belongs on the first mention of '" + word + "'");
        }
        inference.join(id, target.id());
        return new Term.Reference(id, target);
    }

    private Term lookUp(int id, String name) {
        Term target = named.get(name);
        if (target == null) {
            throw inference.error(id, "'" + name + "' does not appear in the pattern");
        }
        return target;
    }

    private Term select(int id, String name, String letters) {
        refuseInPattern(id, "a pattern sees through swizzles and cannot name one");
        Term source = lookUp(id, name);
        List<Integer> components = new ArrayList<>();
        for (int i = 0; i < letters.length(); i++) {
            components.add("xyzw".indexOf(letters.charAt(i)));
        }
        if (components.contains(-1) || !Value.isWidth(components.size())) {
            throw inference.error(id, "'" + letters + "' is no swizzle: write one to four of x, y, z and w");
        }
        for (int component : components) {
            inference.restrictWidth(source.id(), Inference.ANY_WIDTH & -2 << component);
        }
        inference.restrictWidth(id, 1 << components.size());
        inference.joinSizes(id, source.id());
        return new Term.Select(id, source, components);
    }

    private Term sizeOf(int id) {
        refuseInPattern(id, "size_of cannot be matched; use it in the condition");
        cursor.expect("(");
        Term source = lookUp(id, cursor.word("a variable"));
        cursor.expect(")");
        inference.restrictSize(id, BaseType.INT.sizes());
        return new Term.SizeOf(id, source);
    }

    private void refuseInPattern(int id, String message) {
        if (inPattern) {
            throw inference.error(id, message);
        }
    }

    private Term apply(int id, OpcodeTable.Spelling spelling, @Nullable BaseType place) {
        Opcode opcode = spelling.opcode();
        int declared = opcode.semantics().operands().size();
        boolean passesOn = opcode == Op.BCSEL || opcode == Op.VEC;
        List<Term> operands = new ArrayList<>();
        cursor.expect("(");
        do {
            BaseType type =
                    opcode.operand(Math.min(operands.size(), declared - 1)).base();
            operands.add(term(type == null && passesOn ? place : type));
        } while (cursor.accept(","));
        cursor.expect(")");
        Term.Apply apply = new Term.Apply(id, opcode, List.copyOf(operands));
        inference.constrain(apply, spelling);
        return apply;
    }
}
