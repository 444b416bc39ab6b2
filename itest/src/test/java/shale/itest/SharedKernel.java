package shale.itest;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** One of the shared kernels, which runs as one workgroup on the buffer at 0:0. */
public record SharedKernel(Path source) {
    private static final int KERNELS = 37;
    private static final int FIRST_RESULT = 192;
    private static final int RESULTS = 128;
    private static final double TOLERANCE = 1e-4;

    public static List<SharedKernel> all() throws IOException {
        try (Stream<Path> files = Files.list(input().getParent())) {
            List<SharedKernel> all = files.filter(file -> file.toString().endsWith(".comp"))
                    .sorted()
                    .map(SharedKernel::new)
                    .toList();
            assertEquals(KERNELS, all.size());
            return all;
        }
    }

    /** The file that the buffer starts as. */
    public static Path input() {
        return Fixture.shared().resolve("kernels/input.bin").toAbsolutePath();
    }

    public String name() {
        return source.getFileName().toString().replace(".comp", "");
    }

    /** Asserts that a buffer is the expected one. */
    public void check(byte[] buffer) throws IOException {
        IntBuffer expected = words(Files.readAllBytes(source.resolveSibling(name() + ".expected")));
        IntBuffer found = words(buffer);
        boolean approximate = name().matches("(approx|float)-.*") && !name().equals("float-convert");
        for (int word = 0; word < expected.limit(); word++) {
            if (approximate && word >= FIRST_RESULT && word < FIRST_RESULT + RESULTS) {
                float value = Float.intBitsToFloat(expected.get(word));
                double allowed = TOLERANCE * Math.max(1, Math.abs(value));
                assertEquals(value, Float.intBitsToFloat(found.get(word)), allowed, name() + ", word " + word);
            } else {
                assertEquals(expected.get(word), found.get(word), name() + ", word " + word);
            }
        }
    }

    private static IntBuffer words(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
    }
}
