package shale.opt.algebraic.check;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Attribute;
import shale.ir.api.Builder;
import shale.ir.api.BuiltIn;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Operation;
import shale.ir.api.Shader;
import shale.ir.api.Swizzle;
import shale.ir.api.Value;
import shale.ir.api.opcode.OpcodeTable;
import shale.ir.api.service.Phase;
import shale.opt.algebraic.match.RuleIndex;
import shale.opt.algebraic.match.RuleSession;
import shale.opt.algebraic.syntax.Condition;
import shale.opt.algebraic.syntax.Rule;
import shale.opt.algebraic.syntax.RuleFile;
import shale.opt.algebraic.syntax.Term;

/** Finds rules that undo each other: it builds a rule's pattern as IR, and rewrites that until it rests or is stopped. */
final class Cycles {
    private final List<RuleFile> files;
    private final OpcodeTable opcodes;
    private final Map<Phase, RuleIndex> indices = new EnumMap<>(Phase.class);

    Cycles(List<RuleFile> files, OpcodeTable opcodes) {
        this.files = files;
        this.opcodes = opcodes;
    }

    /** The rules that never come to an end once they meet this pattern; none if all is well. */
    List<Rule> from(Soundness.Witness witness, Phase phase) {
        Rule rule = witness.instance().rule();
        Shader shader = Sandbox.emptyShader();
        Builder builder = new Builder(shader);
        Value root = build(rule.pattern(), witness, builder, new Value[rule.patternLength()]);
        builder.insert(new Swizzle(shader, root, 0));
        List<String> features = new ArrayList<>();
        collectFeatures(rule.condition(), features);
        List<Rule> cycle = new ArrayList<>();
        RuleSession session = new RuleSession(
                indices.computeIfAbsent(phase, key -> new RuleIndex(files, key)),
                shader,
                new Sandbox(Sandbox.target(features), phase, opcodes),
                (operation, rules) -> cycle.addAll(rules));
        for (Instruction next = shader.changes().poll();
                next != null && cycle.isEmpty();
                next = shader.changes().poll()) {
            if (next instanceof Operation && !next.isUsed()) {
                next.remove();
            } else {
                session.rewrite(next, builder.before(next));
            }
        }
        return cycle;
    }

    private static Value build(Term term, Soundness.Witness witness, Builder builder, Value[] built) {
        int size = witness.instance().size(term);
        if (term instanceof Term.Reference reference) {
            return built[reference.target().id()];
        }
        if (term instanceof Term.Apply apply) {
            List<Value> operands = new ArrayList<>();
            apply.operands().forEach(operand -> operands.add(build(operand, witness, builder, built)));
            built[term.id()] = builder.op(apply.opcode(), size, operands.toArray(Value[]::new));
        } else if (term.isConstant()) {
            built[term.id()] = builder.shader().constant(size, witness.values()[term.id()]);
        } else {
            Intrinsic.Draft unknown = Intrinsic.of(IntrinsicOp.LOAD_BUILT_IN)
                    .with(Attribute.BUILT_IN, BuiltIn.FRAG_COORD)
                    .with(Attribute.COMPONENT, 0);
            built[term.id()] = builder.emit(unknown, size, witness.instance().width(term));
        }
        return built[term.id()];
    }

    private static void collectFeatures(@Nullable Condition condition, List<String> features) {
        if (condition instanceof Condition.Junction junction) {
            collectFeatures(junction.left(), features);
            collectFeatures(junction.right(), features);
        } else if (condition instanceof Condition.Feature feature) {
            features.add(feature.feature());
        }
    }
}
