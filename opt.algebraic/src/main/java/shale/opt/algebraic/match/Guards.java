package shale.opt.algebraic.match;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Operation;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.Opcode;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.Phase;
import shale.ir.api.service.Target;
import shale.ir.api.type.BaseType;
import shale.opt.algebraic.syntax.Condition;
import shale.opt.algebraic.syntax.Rule;
import shale.opt.algebraic.syntax.Term;

/** Everything besides its shape that must hold for a rule to apply. */
final class Guards implements Matcher.Judge {
    private static final int TYPE_DEPTH = 4;

    /** Why a rule of the right shape does not apply. */
    enum Refusal {
        SIZE,
        WIDTH,
        TYPE,
        PRECISE,
        FLOAT_MODE,
        NATIVE_ALREADY,
        CONDITION,
        NOT_NATIVE
    }

    private final PassContext context;
    private final Target target;
    private final Terms terms;
    private final Conditions conditions;

    /** Once lowering has begun, no rule may bring in what the target lacks in place of what it has. */
    private final boolean keepsNative;

    private int culprit;

    Guards(PassContext context, Terms terms) {
        this.context = context;
        this.terms = terms;
        target = context.target();
        conditions = new Conditions(target, terms);
        keepsNative = context.phase().compareTo(Phase.LOWER) >= 0;
    }

    @Override
    public boolean accepts(Node.Entry entry, Views bound) {
        return refusal(entry, bound) == null;
    }

    /** The term that the last refusal is about. */
    int culprit() {
        return culprit;
    }

    Conditions conditions() {
        return conditions;
    }

    @Nullable
    Refusal refusal(Node.Entry entry, Views bound) {
        Rule rule = entry.rule();
        List<Term> all = rule.terms();
        for (culprit = 0; culprit < rule.patternLength(); culprit++) {
            Refusal refusal = ofTerm(rule, all.get(culprit), bound);
            if (refusal != null) {
                return refusal;
            }
        }
        culprit = 0;
        Operation root = (Operation) bound.value(0);
        if (rule.inexact() && Leeway.hasPreciseUser(root)) {
            return Refusal.PRECISE;
        }
        if (entry.lowering() && target.isNative(root)) {
            return Refusal.NATIVE_ALREADY;
        }
        terms.bind(rule, bound);
        Condition condition = rule.condition();
        if (condition != null && !conditions.holds(condition, root)) {
            return Refusal.CONDITION;
        }
        return canBuild(rule.replacement(), keepsNative && !entry.lowering() && target.isNative(root))
                ? null
                : Refusal.NOT_NATIVE;
    }

    private static @Nullable Refusal ofTerm(Rule rule, Term term, Views bound) {
        int id = term.id();
        int size = bound.value(id).bitSize();
        if ((rule.sizes().allowed(id) & size) == 0
                || bound.value(rule.sizes().leader(id)).bitSize() != size) {
            return Refusal.SIZE;
        }
        int width = bound.width(id);
        if ((rule.widths().allowed(id) >> width & 1) == 0
                || bound.width(rule.widths().leader(id)) != width) {
            return Refusal.WIDTH;
        }
        if (term instanceof Term.Variable variable) {
            BaseType type = variable.type();
            boolean byProducer = type != null && (!variable.constant() || type == BaseType.BOOL);
            return byProducer && !yields(bound.source(id), type, TYPE_DEPTH) ? Refusal.TYPE : null;
        }
        return rule.inexact() && term instanceof Term.Apply ? ofInexact((Operation) bound.source(id)) : null;
    }

    private static @Nullable Refusal ofInexact(Operation operation) {
        if (operation.isExact()) {
            return Refusal.PRECISE;
        }
        return Leeway.keepsSpecials(operation) ? Refusal.FLOAT_MODE : null;
    }

    /** Bitwise operations yield booleans if their operands are booleans, and otherwise integers of either kind. */
    private static boolean yields(Value value, @Nullable BaseType type, int depth) {
        if (value.bitSize() == 1) {
            return type == BaseType.BOOL;
        }
        if (!(value instanceof Operation operation)) {
            return false;
        }
        if (!(value.is(Op.INOT) || value.is(Op.IAND) || value.is(Op.IOR) || value.is(Op.IXOR))) {
            return operation.opcode().result().base() == type;
        }
        if (type != BaseType.BOOL) {
            return type != BaseType.FLOAT;
        }
        return depth > 0
                && yields(operation.operand(0), type, depth - 1)
                && yields(operation.operand(operation.operandCount() - 1), type, depth - 1);
    }

    /** Whether this pipeline has every opcode of a replacement, and if need be, whether its target takes them. */
    private boolean canBuild(Term term, boolean mustBeNative) {
        if (!(term instanceof Term.Apply apply)) {
            return true;
        }
        Opcode opcode = apply.opcode();
        culprit = apply.id();
        if (!(opcode instanceof Op) && context.opcodes().find(opcode.mnemonic()) != opcode) {
            return false;
        }
        if (mustBeNative && !apply.isConstant()) {
            int operandSize = terms.size(apply.operands().get(opcode.sizingOperand()));
            if (!target.isNative(opcode, operandSize, terms.size(apply))) {
                return false;
            }
        }
        for (int i = 0; i < apply.operands().size(); i++) {
            if (!canBuild(apply.operands().get(i), mustBeNative)) {
                return false;
            }
        }
        return true;
    }
}
