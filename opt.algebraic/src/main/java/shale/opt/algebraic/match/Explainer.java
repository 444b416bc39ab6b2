package shale.opt.algebraic.match;

import java.util.HashSet;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Constant;
import shale.ir.api.Operation;
import shale.ir.api.Shader;
import shale.ir.api.Value;
import shale.ir.api.service.PassContext;
import shale.ir.api.source.Diagnostic;
import shale.opt.algebraic.syntax.Condition;
import shale.opt.algebraic.syntax.Rule;
import shale.opt.algebraic.syntax.Term;

/** Says, for each operation with the opcode of one rule's root, whether the rule matches, and if not, why. */
final class Explainer implements Matcher.Judge {
    private final Node.Entry entry;
    private final Rule rule;
    private final Shader shader;
    private final PassContext context;
    private final Node tree = new Node();
    private final Guards guards;
    private final Matcher matcher = new Matcher(this);
    private final Set<String> said = new HashSet<>();

    /** How far the best attempt got, in terms; a refusal of the whole shape counts as past the last. */
    private int progress;

    private @Nullable String reason;

    Explainer(Node.Entry entry, Shader shader, PassContext context) {
        this.entry = entry;
        this.shader = shader;
        this.context = context;
        rule = entry.rule();
        guards = new Guards(context, new Terms(shader));
        tree.add(entry);
    }

    void explain(Operation operation) {
        if (!operation.is(rule.pattern().opcode())) {
            return;
        }
        progress = 0;
        boolean matches = matcher.match(tree, operation) != null;
        String message = rule.name() + (matches ? " matches here" : " does not match here: " + reason);
        if (said.add(operation.position() + message)) {
            context.report(Diagnostic.note(shader.sources().locate(operation.position()), message));
        }
    }

    @Override
    public void reached(int term, Value candidate) {
        if (term > progress && term < rule.patternLength()) {
            progress = term;
            reason = "it needs " + describe(rule.terms().get(term)) + " where there is " + describe(candidate);
        }
    }

    @Override
    public boolean accepts(Node.Entry candidate, Views bound) {
        Guards.Refusal refusal = guards.refusal(entry, bound);
        if (refusal != null && rule.patternLength() + refusal.ordinal() > progress) {
            progress = rule.patternLength() + refusal.ordinal();
            reason = describe(refusal, guards.culprit(), bound);
        }
        return refusal == null;
    }

    private String describe(Guards.Refusal refusal, int id, Views bound) {
        Term term = rule.terms().get(id);
        return switch (refusal) {
            case SIZE -> describe(term) + " has " + bound.value(id).bitSize() + " bits";
            case WIDTH -> describe(term) + " has " + bound.width(id) + " components";
            case TYPE -> describe(term) + " is not known to be of type " + typeOf(term);
            case PRECISE -> "the rule is inexact, and the value is precise or feeds one that is";
            case FLOAT_MODE -> "the rule is inexact, and the shader's float mode keeps special values";
            case NATIVE_ALREADY -> "the rule is a lowering, and the target has the operation";
            case CONDITION ->
                "'"
                        + failingPart(Objects.requireNonNull(rule.condition()), (Operation) bound.value(0))
                                .text() + "' does not hold";
            case NOT_NATIVE -> "the target lacks " + describe(term);
        };
    }

    private Condition failingPart(Condition condition, Operation root) {
        if (condition instanceof Condition.Junction junction && junction.both()) {
            return failingPart(
                    guards.conditions().holds(junction.left(), root) ? junction.right() : junction.left(), root);
        }
        return condition;
    }

    private static String typeOf(Term term) {
        return String.valueOf(((Term.Variable) term).type()).toLowerCase(Locale.ROOT);
    }

    private static String describe(Term term) {
        if (term instanceof Term.Variable variable) {
            return (variable.constant() ? "the constant '" : "'") + variable.name() + "'";
        }
        if (term instanceof Term.Reference reference) {
            return describe(reference.target()) + " again";
        }
        if (term instanceof Term.Literal literal) {
            return literal.real()
                    ? Double.toString(Double.longBitsToDouble(literal.payload()))
                    : Long.toString(literal.payload());
        }
        return ((Term.Apply) term).opcode().mnemonic();
    }

    private static String describe(Value value) {
        if (value instanceof Constant constant) {
            return "the constant 0x" + Long.toHexString(constant.bits()) + (value.width() > 1 ? ", ..." : "");
        }
        return value instanceof Operation operation
                ? operation.opcode().mnemonic()
                : "a value that no operation computes";
    }
}
