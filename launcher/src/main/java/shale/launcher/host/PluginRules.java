package shale.launcher.host;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Arrays;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.osgi.framework.Bundle;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceReference;
import shale.ir.api.service.OpcodeProvider;
import shale.ir.api.service.Rewriter;
import shale.ir.api.service.Source;
import shale.ir.api.source.CompileException;
import shale.launcher.io.DiagnosticFormat;
import shale.launcher.io.FileFailure;
import shale.opt.algebraic.api.RuleCondition;
import shale.opt.algebraic.api.RuleService;
import shale.opt.algebraic.api.Vocabulary;

/** Turns the rule files that a bundle's manifest lists into rewriters, which it registers in that bundle's name. */
final class PluginRules {
    private PluginRules() {}

    static boolean hasRules(Bundle bundle) {
        return bundle.getHeaders().get(PluginFile.RULES_HEADER) != null;
    }

    /** Whether a started bundle adds opcodes or conditions, which any rule file may name. */
    static boolean addsVocabulary(Bundle bundle) {
        ServiceReference<?>[] services = bundle.getRegisteredServices();
        return services != null
                && Arrays.stream(services)
                        .flatMap(service -> Arrays.stream((String[]) service.getProperty(Constants.OBJECTCLASS)))
                        .anyMatch(Set.of(OpcodeProvider.class.getName(), RuleCondition.class.getName())::contains);
    }

    /**
     * Checks and registers the rules of a started bundle.
     *
     * @param staying the bundles whose opcodes and conditions the rules may name
     */
    static void register(Host host, Bundle bundle, PluginFile file, Predicate<Bundle> staying) {
        RuleService service = host.service(RuleService.class);
        Vocabulary vocabulary = new Vocabulary(
                host.services(OpcodeProvider.class, staying), host.services(RuleCondition.class, staying));
        for (String listed : bundle.getHeaders().get(PluginFile.RULES_HEADER).split(",")) {
            String entry = listed.strip();
            String shown = file.isBareRules() ? file.path().toString() : file.path() + "/" + entry;
            try {
                Rewriter rules =
                        service.load(nameOf(entry), new Source(shown, read(bundle, entry, shown), null), vocabulary);
                bundle.getBundleContext().registerService(Rewriter.class, rules, null);
            } catch (CompileException e) {
                String reasons = e.diagnostics().stream()
                        .map(DiagnosticFormat.TEXT::format)
                        .collect(Collectors.joining());
                throw new PluginRefusal(
                        "the rules of " + bundle.getSymbolicName() + " are wrong:\n" + reasons.stripTrailing(), e);
            }
        }
    }

    /** Without its folder and extension, so that {@code lower.imad24.rules} takes the place of that pass. */
    private static String nameOf(String entry) {
        return entry.substring(entry.lastIndexOf('/') + 1).replaceFirst("(?i)\\.rules$", "");
    }

    private static byte[] read(Bundle bundle, String entry, String shown) {
        URL location = bundle.getEntry(entry);
        if (location == null) {
            throw new PluginRefusal(shown + " is listed in the manifest, but is not in the jar");
        }
        try (InputStream input = location.openStream()) {
            return input.readAllBytes();
        } catch (IOException e) {
            throw new PluginRefusal("cannot read " + shown + ": " + FileFailure.reason(e), e);
        }
    }
}
