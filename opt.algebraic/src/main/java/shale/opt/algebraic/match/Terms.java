package shale.opt.algebraic.match;

import java.util.Arrays;
import shale.ir.api.Builder;
import shale.ir.api.Constant;
import shale.ir.api.Operation;
import shale.ir.api.Shader;
import shale.ir.api.Value;
import shale.opt.algebraic.syntax.Rule;
import shale.opt.algebraic.syntax.Term;

/** Gives the terms of a matched rule their values. What is constant is folded, and so inserts nothing. */
final class Terms {
    private final Shader shader;
    private final Builder builder;
    private final Value[] built = new Value[Rule.MAX_TERMS];

    @SuppressWarnings("NullAway.Init") // Set by bind, before any other call.
    private Rule rule;

    @SuppressWarnings("NullAway.Init")
    private Views bound;

    Terms(Shader shader) {
        this.shader = shader;
        builder = new Builder(shader);
    }

    void bind(Rule matched, Views values) {
        rule = matched;
        bound = values;
    }

    int size(Term term) {
        int leader = rule.sizes().leader(term.id());
        return leader < rule.patternLength()
                ? bound.value(leader).bitSize()
                : rule.unmatchedSize(leader, shader.booleanSize());
    }

    /** A value that holds at least a term's components, for a condition to ask about. It inserts nothing. */
    Value peek(Term term) {
        return term instanceof Term.Reference reference
                        && !term.isConstant()
                        && !(bound.source(reference.target().id()) instanceof Constant)
                ? bound.value(reference.target().id())
                : build(term, builder);
    }

    /** The replacement, built before the root. It is exact if any matched operation is, and relaxed if all are. */
    Value replacement(Builder at) {
        int some = 0;
        int all = Operation.RELAXED;
        for (int id = 0; id < rule.patternLength(); id++) {
            if (rule.terms().get(id) instanceof Term.Apply && bound.source(id) instanceof Operation operation) {
                some |= operation.flags();
                all &= operation.flags();
            }
        }
        at.setFlags((some & Operation.EXACT) | all);
        return build(rule.replacement(), at);
    }

    private Value build(Term term, Builder at) {
        if (term instanceof Term.Apply apply) {
            Value[] operands = new Value[apply.operands().size()];
            for (int i = 0; i < operands.length; i++) {
                operands[i] = build(apply.operands().get(i), at);
            }
            Constant folded = Operation.fold(shader, apply.opcode(), size(apply), operands);
            built[apply.id()] = folded != null ? folded : at.op(apply.opcode(), size(apply), operands);
            return built[apply.id()];
        }
        if (term instanceof Term.Reference reference) {
            return named(reference.target(), at);
        }
        if (term instanceof Term.Variable) {
            return named(term, at);
        }
        if (term instanceof Term.Select select) {
            int[] components = new int[select.components().size()];
            Arrays.setAll(components, select.components()::get);
            return at.swizzle(named(select.source(), at), components);
        }
        int size = size(term);
        return splat(term, size, term instanceof Term.SizeOf of ? size(of.source()) : ((Term.Literal) term).bits(size));
    }

    /** An operation on constants is folded anew: the matched one may not be, and a condition may have skipped its own. */
    private Value named(Term target, Builder at) {
        if (target instanceof Term.Apply && target.isConstant()) {
            return build(target, at);
        }
        return target.id() < rule.patternLength() ? bound.materialize(target.id(), at) : built[target.id()];
    }

    private Constant splat(Term term, int size, long bits) {
        int leader = rule.widths().leader(term.id());
        long[] components = new long[leader < rule.patternLength() ? bound.width(leader) : rule.leastWidth(leader)];
        Arrays.fill(components, bits);
        return shader.constant(size, components);
    }
}
