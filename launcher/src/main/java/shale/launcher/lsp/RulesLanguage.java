package shale.launcher.lsp;

import java.util.List;
import shale.ir.api.editor.Document;
import shale.ir.api.editor.LanguageService;
import shale.ir.api.service.OpcodeProvider;
import shale.ir.api.service.Source;
import shale.ir.api.source.CompileException;
import shale.ir.api.source.Diagnostic;
import shale.launcher.host.Host;
import shale.opt.algebraic.api.RuleCondition;
import shale.opt.algebraic.api.RuleService;
import shale.opt.algebraic.api.Vocabulary;

/** Checks rule files, against the opcodes and conditions that are installed. */
public record RulesLanguage(Host host) implements LanguageService {
    @Override
    public String language() {
        return "rules";
    }

    @Override
    public List<Diagnostic> diagnose(Document document) {
        Vocabulary vocabulary = new Vocabulary(host.services(OpcodeProvider.class), host.services(RuleCondition.class));
        try {
            return host.service(RuleService.class)
                    .check(Source.of(document.name(), document.text()), vocabulary)
                    .warnings();
        } catch (CompileException e) {
            return e.diagnostics();
        }
    }
}
