package shale.opt.algebraic.match;

import java.util.List;
import java.util.function.BiConsumer;
import shale.ir.api.Builder;
import shale.ir.api.Instruction;
import shale.ir.api.Operation;
import shale.ir.api.Shader;
import shale.ir.api.Value;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.Rewriter;
import shale.opt.algebraic.api.RuleService;
import shale.opt.algebraic.syntax.Rule;

/** Applies the rules of one phase to one shader. */
public final class RuleSession implements Rewriter.Session {
    private final RuleIndex index;
    private final Shader shader;
    private final PassContext context;
    private final BiConsumer<Operation, List<Rule>> onCycle;
    private final Terms terms;
    private final Matcher matcher;
    private final Lineage lineage = new Lineage();

    /** Takes what to do when rules have kept rewriting an operation for so long that they are stopped. */
    public RuleSession(RuleIndex index, Shader shader, PassContext context, BiConsumer<Operation, List<Rule>> onCycle) {
        this.index = index;
        this.shader = shader;
        this.context = context;
        this.onCycle = onCycle;
        terms = new Terms(shader);
        matcher = new Matcher(new Guards(context, terms));
    }

    @Override
    public boolean rewrite(Instruction instruction, Builder builder) {
        if (!(instruction instanceof Operation root)) {
            return false;
        }
        Node tree = index.tree(root.opcode());
        Rule rule = tree == null ? null : matcher.match(tree, root);
        if (rule == null || lineage.isExhausted(root)) {
            return false;
        }
        int firstNewId = shader.valueCount();
        terms.bind(rule, matcher.matched());
        Value replacement = terms.replacement(builder);
        List<Rule> cycle = lineage.record(rule, root, firstNewId);
        if (!cycle.isEmpty()) {
            onCycle.accept(root, cycle);
        }
        if (context.counting()) {
            context.count(shader, RuleService.FIRED + rule.name());
        }
        root.replaceWith(replacement);
        return true;
    }

    /** In words, that these rules never come to an end. */
    public static String describeCycle(List<Rule> rules) {
        List<String> names = rules.stream().map(Rule::name).toList();
        return names.size() == 1
                ? "the rule " + names.get(0) + " matches its own result without end"
                : "the rules " + String.join(" and ", names) + " undo each other";
    }
}
