package shale.launcher.command;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import shale.ir.api.editor.LanguageService;
import shale.launcher.io.ExitStatus;
import shale.launcher.lsp.EditorServer;
import shale.launcher.lsp.Project;
import shale.launcher.lsp.RulesLanguage;

/** Serves an editor. It names no class of LSP4J, which is on the class path of this command alone. */
@Command(name = "lsp", description = "Serve an editor over the Language Server Protocol, on standard input and output.")
final class LspCommand extends SourceCommand {
    @Option(names = "--stdio", description = "Changes nothing; some editors always pass it.")
    boolean stdio;

    @Override
    int run() {
        // LSP4J logs a malformed message through java.util.logging, whose usual format adds a stack trace.
        System.setProperty("java.util.logging.SimpleFormatter.format", "shale: %5$s%n");
        List<LanguageService> languages = new ArrayList<>(host().services(LanguageService.class));
        languages.add(new RulesLanguage(host()));
        Project project = new Project(session().invocation(), includeFolders, defines, environment, stage, languages);
        return EditorServer.serve(project, jobs(), System.in, System.out) ? ExitStatus.DONE : ExitStatus.FAILED;
    }
}
