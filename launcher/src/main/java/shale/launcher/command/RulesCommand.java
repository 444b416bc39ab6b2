package shale.launcher.command;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import shale.ir.api.service.OpcodeProvider;
import shale.ir.api.service.Source;
import shale.launcher.io.ExitStatus;
import shale.launcher.io.UserPath;
import shale.opt.algebraic.api.CheckSummary;
import shale.opt.algebraic.api.RuleCondition;
import shale.opt.algebraic.api.RuleService;
import shale.opt.algebraic.api.Vocabulary;

/** The commands about rule files. */
@Command(name = "rules", description = "Check rule files.", subcommands = RulesCommand.Check.class)
final class RulesCommand {
    @Command(name = "check", description = "Check that rules are well formed and sound, and do not undo each other.")
    static final class Check extends ShaleCommand {
        @Parameters(arity = "1..*", paramLabel = "FILE", description = "Rule files.")
        List<UserPath> files = new ArrayList<>();

        @Override
        int run() {
            RuleService service = host().service(RuleService.class);
            Vocabulary vocabulary =
                    new Vocabulary(host().services(OpcodeProvider.class), host().services(RuleCondition.class));
            int status = ExitStatus.DONE;
            for (UserPath file : files) {
                try {
                    CheckSummary summary = service.check(new Source(file.name(), file.read(), null), vocabulary);
                    report(summary.warnings());
                    terminal().println(file.name() + ": " + describe(summary));
                } catch (RuntimeException e) {
                    status = Math.max(status, report(e));
                }
            }
            return status;
        }

        private static String describe(CheckSummary summary) {
            return summary.rules() + (summary.rules() == 1 ? " rule holds" : " rules hold") + " on " + summary.samples()
                    + " inputs, at " + summary.instances() + " choices of size";
        }
    }
}
