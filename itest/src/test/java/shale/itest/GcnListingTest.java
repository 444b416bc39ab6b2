package shale.itest;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import shale.ir.api.compiler.CompiledStage;

/** The code for the corpus must pass the simulator's checks, and LLVM must assemble each listing to the same bytes. */
@Tag("outside")
class GcnListingTest {
    @TempDir
    Path folder;

    static Stream<Arguments> programs() throws IOException {
        return Corpus.programs().stream()
                .flatMap(program -> Stream.of("gfx900", "gfx803").map(target -> Arguments.of(program, target)));
    }

    @ParameterizedTest
    @MethodSource("programs")
    void passesTheChecksAndAssembles(Path program, String target) throws IOException, InterruptedException {
        for (CompiledStage stage : Fixture.compiler()
                .compile(Corpus.request(target, program).build())
                .stages()) {
            Fixture.load(target, stage);
            Files.writeString(folder.resolve("listing.s"), stage.listing());
            run("llvm-mc-19", "-triple=amdgcn", "-mcpu=" + target, "-filetype=obj", "-o", "object", "listing.s");
            assertArrayEquals(stage.code().bytes(), text(Files.readAllBytes(folder.resolve("object"))));
        }
    }

    private void run(String... command) throws IOException, InterruptedException {
        Path messages = folder.resolve("messages");
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectError(messages.toFile())
                .start();
        assertEquals(0, process.waitFor(), Files.readString(messages));
    }

    /** The first executable section of a 64-bit ELF file. */
    private static byte[] text(byte[] object) {
        ByteBuffer file = ByteBuffer.wrap(object).order(ByteOrder.LITTLE_ENDIAN);
        int header = file.getInt(0x28);
        while ((file.getInt(header + 8) & 4) == 0) {
            header += 64;
        }
        int start = file.getInt(header + 24);
        return Arrays.copyOfRange(object, start, start + file.getInt(header + 32));
    }
}
