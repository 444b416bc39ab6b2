package shale.opt.algebraic;

import java.util.List;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.Rewriter;
import shale.ir.api.service.Source;
import shale.opt.algebraic.api.CheckSummary;
import shale.opt.algebraic.api.RuleService;
import shale.opt.algebraic.api.Vocabulary;
import shale.opt.algebraic.check.CheckedFile;
import shale.opt.algebraic.match.RuleRewriter;
import shale.opt.algebraic.syntax.Names;
import shale.opt.algebraic.syntax.RuleFile;

/** Loads and checks the rule files of other bundles. */
@Component
public final class RuleLoader implements RuleService {
    @Override
    public CheckSummary check(Source file, Vocabulary vocabulary) {
        return checked(file, vocabulary).summary();
    }

    @Override
    public Rewriter load(String name, Source file, Vocabulary vocabulary) {
        return rewriter(name, file, checked(file, vocabulary).parts());
    }

    @Override
    public Rewriter loadChecked(String name, Source file, Vocabulary vocabulary) {
        return rewriter(name, file, List.of(RuleFile.read(file, RuleFiles.names(vocabulary))));
    }

    private static CheckedFile checked(Source file, Vocabulary vocabulary) {
        Names names = RuleFiles.names(vocabulary);
        return new CheckedFile(RuleFile.read(file, names), RuleFiles.shipped(), names.opcodes());
    }

    private static Rewriter rewriter(String name, Source file, List<RuleFile> parts) {
        return new RuleRewriter(
                PassInfo.named(name, "Applies the rules of " + file.name() + ".")
                        .after("opt.dead-code", "opt.fold")
                        .provides(PLUG_IN_RULES),
                parts);
    }
}
