package shale.isa.gcn;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Checks the encoder and the printer against LLVM's assembler. */
@Tag("outside")
class AssemblerTest {
    private static final Pattern ENCODING = Pattern.compile("; encoding: \\[(.*)]");

    @ParameterizedTest
    @EnumSource
    void everyFormAssemblesToOurBytes(Chip chip, @TempDir Path folder) throws IOException, InterruptedException {
        List<Instruction> samples = Samples.of(chip);
        List<String> lines =
                samples.stream().map(sample -> Printer.text(sample, chip)).toList();
        Path source = Files.write(folder.resolve("all.s"), lines);
        Path errors = folder.resolve("errors");
        Process assembler = new ProcessBuilder(
                        "llvm-mc-19",
                        "-triple=amdgcn",
                        "-mcpu=" + chip.targetName(),
                        "-show-encoding",
                        source.toString())
                .redirectError(errors.toFile())
                .start();
        List<String> encodings = ENCODING.matcher(
                        new String(assembler.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .results()
                .map(match -> match.group(1))
                .toList();
        assembler.waitFor();
        assertEquals("", Files.readString(errors));

        HexFormat hex = HexFormat.ofDelimiter(",").withPrefix("0x");
        List<String> differences = new ArrayList<>();
        for (int i = 0; i < samples.size(); i++) {
            String ours = hex.formatHex(Samples.encode(samples.get(i), chip));
            if (!ours.equals(encodings.get(i))) {
                differences.add(lines.get(i) + ": " + ours + " instead of " + encodings.get(i));
            }
        }
        assertEquals("", String.join("\n", differences));
    }
}
