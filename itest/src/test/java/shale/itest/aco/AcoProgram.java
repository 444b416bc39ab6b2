package shale.itest.aco;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Encoder;
import shale.isa.gcn.abi.Argument;
import shale.isa.gcn.abi.DescriptorRange;
import shale.isa.gcn.abi.FloatMode;
import shale.isa.gcn.abi.Launch;
import shale.isa.gcn.abi.StageSettings;
import shale.sim.core.Device;
import shale.sim.gcn.GcnSimulator;

/** What Mesa's ACO makes of one shader, as the peer's vkstats tool reports it. */
record AcoProgram(String name, Chip chip, byte[] code, String statistics) {
    private static final Pattern WORDS =
            Pattern.compile("; ([0-9a-f]{8})(?: ([0-9a-f]{8}))?$|\\(then repeated (\\d+) times\\)", Pattern.MULTILINE);
    private static final Pattern FILE = Pattern.compile("\"file\": \"(?:[^\"]*/)?([^\"]*)\"");
    private static final Path DRIVER = Path.of("/usr/share/vulkan/icd.d/radeon_icd.x86_64.json");

    static Path shared() {
        return Path.of(System.getProperty("shale.shared"));
    }

    /** Compiles the compute shaders, and the linked vertex and fragment pairs, under a folder. */
    static List<AcoProgram> compile(Path sources, Chip chip, Path output) throws IOException, InterruptedException {
        List<String> command =
                new ArrayList<>(List.of(System.getProperty("shale.vkstats"), "-n", "1", "-d", output.toString()));
        try (Stream<Path> files = Files.walk(sources)) {
            files.map(Path::toString)
                    .filter(file -> file.endsWith(".comp") || file.endsWith(".vert"))
                    .sorted()
                    .forEach(command::add);
        }
        Path report = output.resolve("report");
        ProcessBuilder peer = new ProcessBuilder(command)
                .redirectOutput(report.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        peer.environment()
                .putAll(Map.of(
                        "VK_ICD_FILENAMES",
                        DRIVER.toString(),
                        "RADV_FORCE_FAMILY",
                        chip == Chip.GFX900 ? "vega10" : "polaris10",
                        "RADV_DEBUG",
                        "nocache"));
        assertEquals(0, peer.start().waitFor());
        List<AcoProgram> programs = new ArrayList<>();
        for (String line : Files.readAllLines(report)) {
            String name = first(FILE, line);
            programs.add(new AcoProgram(name, chip, code(Files.readString(output.resolve(name + ".txt")), chip), line));
        }
        return programs;
    }

    private static byte[] code(String listing, Chip chip) {
        Encoder encoder = new Encoder(chip);
        List<String> last = List.of();
        for (Matcher words = WORDS.matcher(listing.substring(listing.indexOf("==== Assembly"))); words.find(); ) {
            if (words.group(3) == null) {
                last = Stream.of(words.group(1), words.group(2))
                        .filter(Objects::nonNull)
                        .toList();
            }
            for (int count = words.group(3) == null ? 1 : Integer.parseInt(words.group(3)); count > 0; count--) {
                last.forEach(word -> encoder.addWord(Integer.parseUnsignedInt(word, 16)));
            }
        }
        return encoder.toBytes();
    }

    /** Runs one workgroup as RADV launches it, with set 0 holding a buffer at binding 0 and any other descriptors. */
    void dispatch(Device device, int invocations, DescriptorRange... others) {
        Launch launch = new Launch(
                chip,
                code.length,
                new Launch.Resources(
                        Math.min(figure("SGPRs"), Chip.SGPR_LIMIT),
                        figure("VGPRs"),
                        figure("LDS size"),
                        figure("Scratch size") / Chip.WAVE_SIZE),
                FloatMode.DEFAULT,
                Stream.of(Argument.Kind.SCRATCH_BASE, Argument.Kind.DESCRIPTOR_SET, Argument.Kind.SCRATCH_OFFSET)
                        .map(Argument::of)
                        .toList(),
                Stream.concat(
                                Stream.of(new DescriptorRange(0, 0, DescriptorRange.Kind.BUFFER, 1, 0)),
                                Stream.of(others))
                        .toList(),
                new StageSettings.Compute(invocations, 1, 1, 3));
        GcnSimulator.load(code, launch).dispatch(device, 1, 1, 1);
    }

    private int figure(String key) {
        return Integer.parseInt(first(Pattern.compile('"' + key + "\": (\\d+)"), statistics));
    }

    private static String first(Pattern pattern, String text) {
        return pattern.matcher(text).results().findFirst().orElseThrow().group(1);
    }
}
