package shale.itest;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shale.backend.llvm.LlvmBackend;
import shale.ir.api.Shader;
import shale.ir.api.service.MachineCode;
import shale.ir.api.service.PipelineState;
import shale.isa.gcn.Chip;
import shale.isa.gcn.abi.DescriptorRange;
import shale.isa.gcn.abi.Launch;
import shale.sim.core.Executable;
import shale.sim.core.Simulator;
import shale.sim.gcn.GcnSimulator;

/** Does a driver's part for the {@code llvm} target: runs llc, resolves its symbols, and loads the simulator. */
final class LlvmSimulator implements Simulator {

    /** Ends the code with the length of its instructions, of which llc gives only an estimate. */
    private static final String LENGTH_WORD = ".text\n.long .Lfunc_end0-main\n";

    /** More than any stage starts with. llc leaves the inputs that the code ignores out of its counts. */
    private static final int INPUT_REGISTERS = 24;

    @Override
    public boolean runs(String target) {
        return target.equals("llvm");
    }

    @Override
    public Executable load(String target, Shader shader, MachineCode module) {
        try {
            Path folder = Files.createDirectories(Fixture.ROOT.resolve("itest/target/llvm"));
            String listing = Tools.compile(folder, module.listing(Set.of()));
            byte[] bytes = Tools.assemble(folder, "gfx900", resolved(listing) + LENGTH_WORD);
            int length = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(bytes.length - Integer.BYTES);
            return GcnSimulator.load(bytes, launch(shader, module, listing, length));
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException("LLVM's tools did not run", e);
        }
    }

    /** The scratch buffer's address is still in s0 and s1 when the prologue asks for it. */
    private static String resolved(String listing) {
        return listing.replaceAll("SCRATCH_RSRC_DWORD(\\d)", "s$1")
                .replaceAll("constants@rel32@lo\\+(\\d+)", "constants-.+$1-4")
                .replaceAll("constants@rel32@hi\\+\\d+", "0")
                .replaceAll("(?m)^\\s*\\.amd_amdgpu_isa.*", "");
    }

    /** The framework's classes are not those of the class path, so the settings are derived again on this side. */
    private static Launch launch(Shader shader, MachineCode module, String listing, int length) {
        Launch partial = LlvmBackend.translate(List.of(shader), Chip.GFX900, PipelineState.DEFAULT)
                .get(0)
                .launch();
        Launch.Resources resources = new Launch.Resources(
                Math.min(Math.max(figure(listing, "NumSgprs:"), INPUT_REGISTERS), Chip.SGPR_LIMIT),
                Math.max(figure(listing, "NumVgprs:"), INPUT_REGISTERS),
                partial.resources().ldsBytes(),
                figure(listing, "ScratchSize:"));
        return new Launch(
                partial.chip(),
                length,
                resources,
                partial.floatMode(),
                partial.arguments(),
                descriptors(module),
                partial.stage());
    }

    /** The layout depends on the other stage too, so it is read from what the module reports. */
    private static List<DescriptorRange> descriptors(MachineCode module) {
        return ((List<?>) module.launchSettings().get("descriptors"))
                .stream()
                        .map(entry -> (Map<?, ?>) entry)
                        .map(range -> new DescriptorRange(
                                (Integer) range.get("set"),
                                (Integer) range.get("binding"),
                                DescriptorRange.Kind.valueOf(
                                        range.get("kind").toString().toUpperCase(Locale.ROOT)),
                                (Integer) range.get("count"),
                                (Integer) range.get("offset")))
                        .toList();
    }

    private static int figure(String listing, String name) {
        Matcher comment = Pattern.compile("; " + name + " (\\d+)").matcher(listing);
        assertTrue(comment.find(), name);
        return Integer.parseInt(comment.group(1));
    }
}
