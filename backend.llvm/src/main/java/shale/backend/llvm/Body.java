package shale.backend.llvm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/** The text of a function's blocks as it grows, and the declarations of the intrinsics that it calls. */
final class Body {
    private final List<StringBuilder> chunks = new ArrayList<>();
    private final Set<String> declarations = new TreeSet<>();
    private StringBuilder current = new StringBuilder();
    private String label = "entry";
    private int names;
    private int instructions;

    Body() {
        chunks.add(current);
    }

    int instructions() {
        return instructions;
    }

    Set<String> declarations() {
        return declarations;
    }

    String text() {
        return String.join("", chunks);
    }

    /** The label of the block that is being written. */
    String label() {
        return label;
    }

    String newLabel(String purpose) {
        return purpose + names++;
    }

    Term newName(LlvmType type) {
        return new Term.Named(type, "%t" + names++);
    }

    /** Starts a block, and returns the place for its phis, which can be filled in later. */
    StringBuilder begin(String next) {
        StringBuilder head = new StringBuilder(next).append(":\n");
        label = next;
        current = new StringBuilder();
        Collections.addAll(chunks, head, current);
        return head;
    }

    /** Adds a phi, given its value on the edge from each block. */
    void phi(StringBuilder head, Term name, Map<String, Term> incoming) {
        StringJoiner edges = new StringJoiner(", ");
        incoming.forEach((block, value) -> edges.add("[ " + value.text() + ", %" + block + " ]"));
        head.append("  " + name.text() + " = phi " + name.type() + " " + edges + "\n");
        instructions++;
    }

    void jump(String target) {
        statement("br label %" + target);
    }

    void branch(Term condition, String ifTrue, String ifFalse) {
        statement("br " + condition + ", label %" + ifTrue + ", label %" + ifFalse);
    }

    /** Adds code that runs only if a condition holds, and returns the place for the phis after it. */
    StringBuilder onlyIf(Term condition, Runnable code) {
        String then = newLabel("then");
        String after = newLabel("after");
        branch(condition, then, after);
        begin(then);
        code.run();
        jump(after);
        return begin(after);
    }

    void statement(String instruction) {
        current.append("  ").append(instruction).append('\n');
        instructions++;
    }

    Term value(LlvmType type, String instruction) {
        Term name = newName(type);
        statement(name.text() + " = " + instruction);
        return name;
    }

    /** An instruction on two operands of the first one's type, which is also that of its result. */
    Term binary(String instruction, Term a, Term b) {
        return value(a.type(), instruction + " " + a + ", " + view(b, a.type()).text());
    }

    Term compare(String instruction, Term a, Term b) {
        return value(
                LlvmType.BOOLEAN,
                instruction + " " + a + ", " + view(b, a.type()).text());
    }

    Term select(Term condition, Term ifTrue, Term ifFalse) {
        return value(ifTrue.type(), "select " + condition + ", " + ifTrue + ", " + view(ifFalse, ifTrue.type()));
    }

    Term not(Term condition) {
        return binary("xor", condition, Term.TRUE);
    }

    Term cast(String instruction, Term operand, LlvmType type) {
        return value(type, instruction + " " + operand + " to " + type);
    }

    /** The same bits as another type. */
    Term view(Term operand, LlvmType type) {
        if (operand.type().equals(type)) {
            return operand;
        }
        return operand instanceof Term.Literal literal && type.width() == 1
                ? new Term.Literal(type, literal.bits())
                : cast("bitcast", operand, type);
    }

    Term asInteger(Term scalar) {
        return view(scalar, LlvmType.integer(scalar.type().bits()));
    }

    Term asFloat(Term scalar) {
        return view(scalar, LlvmType.real(scalar.type().bits()));
    }

    /** A scalar's bits, extended or truncated. */
    Term resize(Term scalar, int size, boolean signed) {
        Term integer = asInteger(scalar);
        int from = integer.type().bits();
        if (integer instanceof Term.Literal literal && !signed) {
            return Term.integer(literal.bits(), size);
        }
        return from == size
                ? integer
                : cast(size < from ? "trunc" : signed ? "sext" : "zext", integer, LlvmType.integer(size));
    }

    /** A vector of the elements, or the only one. */
    Term gather(LlvmType element, List<Term> elements) {
        if (elements.size() == 1) {
            return view(elements.get(0), element);
        }
        Term vector = new Term.Named(element.times(elements.size()), "poison");
        for (int i = 0; i < elements.size(); i++) {
            vector = value(
                    vector.type(), "insertelement " + vector + ", " + view(elements.get(i), element) + ", i32 " + i);
        }
        return vector;
    }

    List<Term> elements(Term vector) {
        List<Term> elements = new ArrayList<>();
        for (int i = 0; i < vector.type().width(); i++) {
            elements.add(
                    vector.type().width() == 1
                            ? vector
                            : value(vector.type().times(1), "extractelement " + vector + ", i32 " + i));
        }
        return elements;
    }

    /** The 32-bit words of a scalar, of which a narrow one has one. */
    List<Term> words(Term scalar) {
        return scalar.type().bits() == Long.SIZE
                ? elements(view(scalar, LlvmType.WORD.times(2)))
                : List.of(resize(scalar, Integer.SIZE, false));
    }

    Term fromWords(List<Term> words, int size) {
        return size == Long.SIZE
                ? view(gather(LlvmType.WORD, words), LlvmType.LONG)
                : resize(words.get(0), size, false);
    }

    /** Calls the intrinsic {@code llvm.<name>}. */
    Term call(LlvmType type, String name, Term... arguments) {
        return call(type, "", name, List.of(arguments));
    }

    /** Calls an intrinsic with fast-math flags, each of which ends in a space. */
    Term call(LlvmType type, String flags, String name, List<Term> arguments) {
        return value(type, "call " + flags + callee(type.toString(), name, arguments));
    }

    void run(String name, List<Term> arguments) {
        statement("call " + callee("void", name, arguments));
    }

    private String callee(String type, String name, List<Term> arguments) {
        String start = type + " @llvm." + name + "(";
        StringJoiner types = new StringJoiner(", ", "declare " + start, ")");
        StringJoiner values = new StringJoiner(", ", start, ")");
        for (Term argument : arguments) {
            types.add(argument.type().toString());
            values.add(argument.toString());
        }
        declarations.add(types.toString());
        return values.toString();
    }
}
