package shale.sim.ir3;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import shale.isa.ir3.Common;
import shale.isa.ir3.Ir3Op;
import shale.sim.core.SimulationException;

/** Holds the simulator against the code of another compiler. */
@Tag("outside")
class TurnipTest {
    private static final Path SHARED = Path.of(System.getProperty("shale.shared", ""));

    private static List<Path> listings(String folder) throws IOException {
        try (Stream<Path> files = Files.walk(SHARED.resolve("peers/a660").resolve(folder))) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    static List<Path> kernels() throws IOException {
        return listings("kernels");
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void kernelsGiveTheExpectedBuffers(Path file) throws IOException {
        String name = file.getFileName().toString().replace(".comp.ir3", "");
        ByteBuffer actual = Listing.read(file).run(Files.readAllBytes(SHARED.resolve("kernels/input.bin")), 48);
        ByteBuffer expected = ByteBuffer.wrap(Files.readAllBytes(SHARED.resolve("kernels/" + name + ".expected")))
                .order(ByteOrder.LITTLE_ENDIAN);
        boolean approximate = name.matches("approx-.*|float-(?!convert).*");
        for (int word = 0; word < expected.limit() / Integer.BYTES; word++) {
            int at = word * Integer.BYTES;
            if (approximate && word >= 192 && word < 320) {
                assertEquals(
                        expected.getFloat(at),
                        actual.getFloat(at),
                        1e-4 * Math.max(1, Math.abs(expected.getFloat(at))),
                        "word " + word);
            } else {
                assertEquals(expected.getInt(at), actual.getInt(at), "word " + word);
            }
        }
    }

    @Test
    void theHazardRulesAcceptEveryProgram() throws IOException {
        List<String> refused = new ArrayList<>();
        for (Path file : listings("")) {
            try {
                Listing.read(file).checkHazards();
            } catch (SimulationException refusal) {
                refused.add(file.getFileName() + ": " + refusal.getMessage());
            }
        }
        assertEquals(List.of(), refused);
    }

    /** Except after a barrier, Turnip sets (sy) only where a result is needed, and pads with no more nops than some reader needs. */
    @ParameterizedTest
    @MethodSource("kernels")
    void aRemovedFlagOrDelaySlotIsCaught(Path file) throws IOException {
        Listing listing = Listing.read(file);
        List<Decoded> program = Decoded.all(listing.bytes());
        Decoded waiting = program.stream()
                .filter(instruction -> instruction.has(Common.SYNC_MEMORY))
                .findFirst()
                .orElseThrow();
        Decoded padded = program.stream()
                .filter(instruction -> instruction.op() == Ir3Op.SHL_B && instruction.nops() > 0)
                .findFirst()
                .orElse(null);
        if (program.get(waiting.index() - 1).category() < 7) {
            assertRefusedWith(listing, waiting, Common.SYNC_MEMORY.set(waiting.word(), false));
        }
        if (padded != null) {
            assertRefusedWith(listing, padded, padded.format().nops().set(padded.word(), padded.nops() - 1));
        }
    }

    private static void assertRefusedWith(Listing listing, Decoded instruction, long changed) {
        List<Long> words = new ArrayList<>(listing.words());
        words.set(instruction.index(), changed);
        assertThrows(
                SimulationException.class,
                new Listing(words, Map.of())::checkHazards,
                "instruction " + instruction.index());
    }
}
