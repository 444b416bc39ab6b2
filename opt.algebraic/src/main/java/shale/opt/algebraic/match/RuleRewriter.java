package shale.opt.algebraic.match;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import shale.ir.api.Operation;
import shale.ir.api.Shader;
import shale.ir.api.service.Option;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.Phase;
import shale.ir.api.service.Rewriter;
import shale.ir.api.source.Diagnostic;
import shale.opt.algebraic.api.RuleService;
import shale.opt.algebraic.syntax.Rule;
import shale.opt.algebraic.syntax.RuleFile;

/**
 * Applies the rules of some files, each in the phases of its header.
 *
 * <pre>
 * before: fneg(fneg(a))
 * after:  a
 * </pre>
 */
public final class RuleRewriter implements Rewriter {
    private final PassInfo info;
    private final List<RuleFile> files;
    private final Map<Phase, RuleIndex> indices = new ConcurrentHashMap<>();

    /** Completes a description from the files' headers. They must agree on all but their phases. */
    public RuleRewriter(PassInfo.Draft draft, List<RuleFile> files) {
        this.files = List.copyOf(files);
        Set<Phase> phases = EnumSet.noneOf(Phase.class);
        for (RuleFile file : files) {
            phases.addAll(file.phases());
        }
        if (files.get(0).lowering()) {
            draft.mandatory();
        }
        info = draft.in(phases.toArray(new Phase[0]))
                .targets(files.get(0).targets().toArray(new String[0]))
                .option(new Option(
                        RuleService.EXPLAIN,
                        Option.Kind.TEXT,
                        "",
                        List.of(),
                        "The label or FILE:LINE of a rule; notes say where it matches and why it does not."))
                .build();
    }

    @Override
    public PassInfo info() {
        return info;
    }

    @Override
    public Session open(Shader shader, PassContext context) {
        RuleIndex index = indices.computeIfAbsent(context.phase(), phase -> new RuleIndex(files, phase));
        Session session = new RuleSession(index, shader, context, (root, rules) -> warn(root, rules, context));
        String explained = context.option(RuleService.EXPLAIN);
        Node.Entry entry = explained.isEmpty() ? null : index.find(explained);
        if (entry == null) {
            return session;
        }
        Explainer explainer = new Explainer(entry, shader, context);
        context.report(Diagnostic.note(
                entry.rule().location(),
                "explaining " + explained + " in the phase "
                        + context.phase().name().toLowerCase(Locale.ROOT)));
        return (instruction, builder) -> {
            if (instruction instanceof Operation operation) {
                explainer.explain(operation);
            }
            return session.rewrite(instruction, builder);
        };
    }

    private static void warn(Operation root, List<Rule> rules, PassContext context) {
        context.report(Diagnostic.warning(
                root.shader().sources().locate(root.position()),
                RuleSession.describeCycle(rules) + "; rewriting was stopped here"));
    }
}
