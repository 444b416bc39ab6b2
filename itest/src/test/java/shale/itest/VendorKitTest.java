package shale.itest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shale.ir.api.compiler.CompileResult;
import shale.ir.api.source.CompileException;
import shale.launcher.host.Host;
import shale.launcher.run.LoadedProgram;
import shale.launcher.run.Machine;
import shale.launcher.run.Reference;
import shale.sim.core.Simulator;

/** What a vendor does with the examples and with {@code shale plugins test}. */
class VendorKitTest {
    private static final String SHADERS =
            Fixture.ROOT.resolve("examples/shaders").toString();

    /** Turns each right shift into a left one. */
    private static final String SABOTAGE = """
            if (instruction.is(Op.USHR)) {
                instruction.replaceWith(new Builder(shader).before(instruction).op(Op.ISHL, instruction.operands()));
            }
            """;

    @TempDir
    Path folder;

    private void add(Path jar) throws IOException {
        Files.copy(jar, folder.resolve(jar.getFileName()));
    }

    private Outcome test(String shaders) {
        return Fixture.shale(folder, "plugins", "test", "-t", "gfx900", "--plugins", ".", shaders);
    }

    @Test
    void theExamplesChangeNoResult() throws IOException {
        test(SHADERS).failed(2, "no plug-in has a pass");
        add(PluginKit.example("acme-mad16"));
        add(PluginKit.example("acme-rules"));
        assertEquals("5 passed, 0 failed, 0 skipped\n", test(SHADERS).succeeded());
    }

    @Test
    void theFirstWrongPassIsNamed() throws IOException {
        add(PluginKit.pass("harmless", "", ""));
        add(PluginKit.pass(
                "saboteur",
                ".after(\"harmless\")",
                "List<Instruction> all = new ArrayList<>(); shader.body().walk(all::add); for (Instruction instruction : all) {"
                        + SABOTAGE + "}"));
        String output = test(SHADERS + "/palette.comp").failed(1).output();
        assertTrue(output.contains("palette.comp: pass saboteur of bundle saboteur 1.0.0 changes a result"), output);
    }

    @Test
    void aWrongRewriterIsToldFromSoundRules() throws IOException {
        add(PluginKit.example("acme-rules"));
        add(PluginKit.java("saboteur", "", """
                @Component
                public class Plugin implements Rewriter {
                    public PassInfo info() { return PassInfo.named("saboteur", "").build(); }
                    public Session open(Shader shader, PassContext context) {
                        return (instruction, builder) -> { %s return !instruction.isInserted(); };
                    }
                }
                """.formatted(SABOTAGE)));
        String output = test(SHADERS + "/palette.comp").failed(1).output();
        assertTrue(
                output.contains("palette.comp: rewriter saboteur of bundle saboteur 1.0.0 changes a result"), output);
    }

    @Test
    void theExampleBackendAgreesWithTheInterpreter() {
        try (Host host = Host.start(Fixture.INSTALLATION)) {
            host.plugins().install(PluginKit.example("acme-backend"), PluginKit.example("acme-mad16"));
            for (String name : List.of("saxpy.comp", "palette.comp", "collatz.comp")) {
                Reference reference = Reference.find(load(host, "interp", name)).orElseThrow();
                assertEquals(Optional.empty(), reference.difference(load(host, "acme1", name), 1e-6, 0), name);
            }
            String refusal = assertThrows(CompileException.class, () -> load(host, "acme1", "reduce.comp"))
                    .getMessage();
            assertTrue(refusal.matches(".*reduce.comp:13:\\d+: error: acme1 does not support store_shared"), refusal);
        }
    }

    private static LoadedProgram load(Host host, String target, String name) {
        CompileResult result = host.compiler()
                .compile(Fixture.request(target, Path.of(SHADERS, name)).build());
        return Machine.find(target, host.services(Simulator.class), List.of()).load(result);
    }
}
