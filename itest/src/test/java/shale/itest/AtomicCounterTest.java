package shale.itest;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Counters share the buffer at their binding, each at its offset. */
class AtomicCounterTest {
    private static final String KERNEL = """
            #version 460
            layout(local_size_x = 1) in;
            layout(binding = 2, offset = 4) uniform atomic_uint single;
            layout(binding = 2) uniform atomic_uint grid[2][2];
            layout(binding = 2, offset = 28) uniform atomic_uint seen[3];
            void record(atomic_uint counter, uint value) { atomicCounterExchange(counter, value); }
            void main() {
                atomicCounterAdd(single, 7u);
                record(seen[0], atomicCounterIncrement(single));
                record(seen[1], atomicCounterDecrement(single));
                record(seen[2], atomicCounter(single) + 1u);
                atomicCounterMax(grid[1][gl_LocalInvocationID.x], 9u);
                atomicCounterSubtract(grid[1][0], 4u);
                atomicCounterCompSwap(grid[0][1], 0u, 3u);
            }
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"interp", "gfx900", "a660"})
    void eachFunctionLeavesItsValue(String target) throws IOException {
        int[] words = new int[10];
        Files.writeString(folder.resolve("count.comp"), KERNEL);
        Files.write(folder.resolve("words"), new byte[words.length * Integer.BYTES]);
        Fixture.shale(folder, "run", "-t", target, "count.comp", "--buffer", "4:2=words", "--save", "4:2=words")
                .succeeded();
        ByteBuffer.wrap(Files.readAllBytes(folder.resolve("words")))
                .order(ByteOrder.LITTLE_ENDIAN)
                .asIntBuffer()
                .get(words);
        assertArrayEquals(new int[] {0, 7, 0, 3, 5, 0, 0, 7, 7, 8}, words);
    }
}
