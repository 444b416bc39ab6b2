package shale.itest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import shale.ir.api.Shader;
import shale.ir.api.compiler.CompileObserver;
import shale.ir.api.compiler.CompileRequest;
import shale.ir.api.compiler.CompilerFault;
import shale.ir.api.compiler.PipelineEntry;
import shale.launcher.Shale;
import shale.launcher.host.PluginRefusal;
import shale.launcher.host.Plugins;

/** Plug-ins that are good, broken and dependent on each other, in a framework of this test's own. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(120)
class PluginTest {
    private static final String LIBRARY = "public class Plugin { public static int number() { return %d; } }";

    private final Shale shale = Shale.open(Fixture.INSTALLATION.home());
    private final String original = compile();
    private final int bundles = shale.bundleContext().getBundles().length;

    @TempDir
    Path folder;

    @AfterEach
    void removeEverything() {
        shale.plugins()
                .remove(shale.plugins().list().stream()
                        .map(Plugins.Plugin::name)
                        .toArray(String[]::new))
                .join();
        assertEquals(original, compile());
        assertEquals(bundles, shale.bundleContext().getBundles().length);
    }

    @AfterAll
    void close() {
        shale.close();
    }

    private static CompileRequest.Draft request() {
        return Fixture.request("gfx900", Fixture.ROOT.resolve("examples/shaders/palette.comp"));
    }

    private String compile() {
        return shale.compiler().compile(request().build()).stages().get(0).listing();
    }

    private Path rules(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private void assertRefused(Path plugin, String... reasons) {
        String before = compile();
        String message = assertThrows(PluginRefusal.class, () -> shale.plugins().install(plugin))
                .getMessage();
        for (String reason : reasons) {
            assertTrue(message.contains(reason), message);
        }
        assertEquals(before, compile());
    }

    @Test
    void oneLineOfTextIsAPlugin() throws IOException {
        shale.plugins().install(rules("my règle.rules", "imul(a@32, 150) => iadd(imul(a, 149), a)"));
        assertTrue(compile().contains("0x95"));
    }

    @Test
    void anUnsoundUpdateLeavesTheSoundRules() throws IOException {
        shale.plugins()
                .install(rules("a.rules", "imul(a@32, 150) => iadd(imul(a, 149), a)"))
                .join();
        assertRefused(rules("a.rules", "\nimul(a@32, b) => imul24(a, b)"), "a.rules:2:");
    }

    @Test
    void aCycleIsRefused() {
        assertRefused(
                PluginKit.pass("loop", ".in(Phase.LOWER).after(\"lower.imad24\").before(\"lower.imad24\")", ""),
                "cycle",
                "bundle loop 1.0.0");
    }

    @Test
    void aMissingRequirementIsRefused() {
        assertRefused(PluginKit.pass("needy", ".requires(\"magic\")", ""), "needy", "requires 'magic'");
    }

    @Test
    void anUnresolvedBundleIsRefused() {
        assertRefused(
                PluginKit.java("lost", "Import-Package: not.there,*", LIBRARY.formatted(1)),
                "lost does not start",
                "not.there");
    }

    @Test
    void aComponentThatCannotBeMadeIsRefused() {
        assertRefused(PluginKit.java("stillborn", "", """
                @Component
                public class Plugin implements OpcodeProvider {
                    public Plugin() { throw new IllegalStateException("no licence"); }
                    public List<Opcode> opcodes() { return List.of(); }
                }
                """), "stillborn", "no licence");
    }

    @Test
    void whatIsNoBundleIsRefused() throws IOException {
        byte[] whole = Files.readAllBytes(PluginKit.example("acme-mad16"));
        assertRefused(
                Files.write(folder.resolve("half.jar"), Arrays.copyOf(whole, whole.length / 2)),
                "half.jar is not a whole bundle");
        assertRefused(folder.resolve("gone.jar"), "No such file");
        assertRefused(rules("notes.txt", ""), "neither a .jar nor a .rules file");
    }

    @Test
    void aPassThatThrowsFailsOnlyItsOwnCompile() {
        shale.plugins()
                .install(PluginKit.pass(
                        "picky", "", "if (shader.stage() == Stage.FRAGMENT) throw new IllegalStateException(\"no\");"));
        CompileRequest fragment = Fixture.request("gfx900", Fixture.ROOT.resolve("examples/shaders/lit.frag"))
                .build();
        String message = assertThrows(
                        CompilerFault.class, () -> shale.compiler().compile(fragment))
                .getMessage();
        assertTrue(message.startsWith("pass picky of bundle picky 1.0.0 failed"), message);
        assertEquals(original, compile());
    }

    @Test
    void aCompileInFlightKeepsAPluginThatIsRemoved() {
        // The nested class is first loaded after the removal.
        shale.plugins()
                .install(PluginKit.pass(
                        "late",
                        ".in(Phase.LATE)",
                        "new Runnable() { public void run() { context.count(shader, \"late ran\"); } }.run();"));
        List<String> events = new ArrayList<>();
        List<CompletableFuture<Void>> removal = new ArrayList<>();
        shale.compiler()
                .compile(request()
                        .observer(new CompileObserver() {
                            @Override
                            public void finished(PipelineEntry step, List<Shader> stages, long nanoseconds) {
                                if (removal.isEmpty()) {
                                    removal.add(shale.plugins().remove("late"));
                                }
                                assertFalse(removal.get(0).isDone());
                            }

                            @Override
                            public void counted(Shader shader, String event) {
                                events.add(event);
                            }
                        })
                        .build());
        assertTrue(events.contains("late ran"));
        removal.get(0).join();
    }

    @Test
    void aPluginFollowsAnUpdateOfOneThatItImports() {
        Path first = PluginKit.java("library", "Export-Package: library", LIBRARY.formatted(1));
        shale.plugins().install(PluginKit.java("user", "", """
                @Component
                public class Plugin implements Pass {
                    public PassInfo info() { return PassInfo.named("user" + library.Plugin.number(), "").build(); }
                    public void run(Shader shader, PassContext context) {}
                }
                """, first), first);
        assertTrue(shale.compiler().options().containsKey("user1.enabled"));
        shale.plugins()
                .install(PluginKit.java("library", "Export-Package: library", LIBRARY.formatted(2)))
                .join();
        assertTrue(shale.compiler().options().containsKey("user2.enabled"));
        assertThrows(PluginRefusal.class, () -> shale.plugins().remove("library"));
        assertTrue(shale.compiler().options().containsKey("user2.enabled"));
    }

    @Test
    void rulesCanUseAnotherPluginsConditionAndOpcode() throws IOException {
        Path rules = rules(
                "a.rules",
                "imul(a@32, 150) if test.yes(a) => iadd(acme.mad16(a, 150, 0), ishl(acme.mad16(ushr(a, 16), 150, 0), 16))");
        assertRefused(rules, "a.rules:1:");
        shale.plugins().install(rules, PluginKit.example("acme-mad16"), PluginKit.java("condition", "", """
                @Component
                public class Plugin implements shale.opt.algebraic.api.RuleCondition {
                    public String conditionName() { return "test.yes"; }
                    public boolean holds(Query query) { return true; }
                }
                """));
        assertThrows(PluginRefusal.class, () -> shale.plugins().remove("condition"));
        shale.plugins().install(PluginKit.example("acme-mad16")).join();
        assertEquals(3, shale.plugins().list().size());
    }

    @Test
    void aPluginCanAddAFrontend() {
        shale.plugins().install(PluginKit.java("language", "", """
                @Component
                public class Plugin implements Frontend {
                    public String name() { return "nothing"; }
                    public boolean recognizes(Source source) { return source.name().endsWith(".nothing"); }
                    public List<Shader> translate(List<Source> sources, FrontendContext context) {
                        return List.of(new Shader(Stage.COMPUTE, new shale.ir.api.source.SourceFiles()));
                    }
                }
                """));
        CompileRequest request =
                CompileRequest.draft().target("gfx900").source("a.nothing", "").build();
        assertTrue(shale.compiler().compile(request).stages().get(0).listing().contains("s_endpgm"));
    }

    @Test
    void aBundleThatTheHostStartsAndStopsJoinsAndLeaves() throws BundleException {
        Bundle bundle = shale.bundleContext()
                .installBundle(PluginKit.example("acme-mad16").toUri().toString());
        bundle.start();
        Fixture.await(() -> !compile().equals(original));
        bundle.uninstall();
        assertEquals(original, compile());
    }

    @Test
    void theCommandLineLoadsAFolderAndShowsWhatIsDisplaced() throws IOException {
        Files.copy(PluginKit.example("acme-mad16"), folder.resolve("mad16.jar"));
        String pipeline = Fixture.shale(folder, "pipeline", "-t", "gfx900", "--plugins", ".")
                .succeeded();
        assertTrue(
                pipeline.lines()
                        .anyMatch(line -> line.matches(
                                ".*lower.imad24 +acme.mad16 +1.0.0 +fuse=true \\(displaces shale.lower.imad24 0.*")),
                pipeline);
        assertFalse(
                Fixture.shale(folder, "pipeline", "-t", "gfx900").succeeded().contains("acme"));
        rules("bad.rules", "fadd(a, 0.0) => a");
        Fixture.shale(folder, "pipeline", "-t", "gfx900", "--plugins", ".").failed(3, "bad.rules:1:");
    }
}
