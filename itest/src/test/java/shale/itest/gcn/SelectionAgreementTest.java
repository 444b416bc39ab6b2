package shale.itest.gcn;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What selection makes of combined operations, odd accesses, atomics and subgroups agrees with the interpreter. */
class SelectionAgreementTest {
    private static final int ACCESSES = 8;
    private static final int LANE_BYTES = 64;

    @TempDir
    Path folder;

    static LongStream seeds() {
        return LongStream.range(0, Boolean.getBoolean("shale.whole") ? 400 : 6);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void expressions(long seed) throws IOException {
        Kernels.assertAgree(folder, "trees.ir", CombinableTrees.of(seed));
    }

    /** Vectors of any size and alignment go from a buffer through shared or private memory to another buffer. */
    @ParameterizedTest
    @MethodSource("seeds")
    void accesses(long seed) throws IOException {
        Random random = new Random(seed * 7919);
        StringBuilder body = new StringBuilder("%own:32 = imul %lane, " + LANE_BYTES + "\n");
        for (int i = 0; i < ACCESSES; i++) {
            int size = 8 << random.nextInt(4);
            String shape = size + "x" + new int[] {2, 3, 4, size < 64 ? 8 : 2}[random.nextInt(4)];
            boolean shared = random.nextBoolean();
            String space = shared ? "shared" : "scratch";
            String from = place(body, random, random.nextBoolean() ? "%own" : "0", 4096 * random.nextInt(7));
            String through = place(body, random, shared ? "%own" : "0", shared ? 4096 * random.nextInt(2) : 0);
            String to = place(body, random, "%own", 4096 * i);
            body.append("%a" + i + ":" + shape + " = load_buffer resource=%input " + from + " access=unchanging\n");
            body.append("store_" + space + " data=%a" + i + " " + through + "\n");
            body.append("%b" + i + ":" + shape + " = load_" + space + " " + through + "\n");
            body.append("store_buffer resource=%output data=%b" + i + " " + to + "\n");
        }
        Kernels.assertAgree(folder, "accesses.ir", Kernels.ir(body.toString()));
    }

    /** Adds the sum for an address, and returns its operand with a true promise of alignment. */
    private static String place(StringBuilder body, Random random, String base, int start) {
        int offset = random.nextInt(32) & -(1 << random.nextInt(5));
        int multiple = 1 << random.nextInt(5);
        String name = "%p" + body.length();
        body.append(name + ":32 = iadd " + base + ", " + (start + offset) + "\n");
        return "address=" + name + " align_mul=" + multiple + " align_offset=" + offset % multiple;
    }

    static List<Named<String>> kernels() throws IOException {
        List<Named<String>> kernels = new ArrayList<>();
        for (String name : List.of("atomics.comp", "uniform-flow.comp", "doubles.comp")) {
            kernels.add(Named.of(name, source(name)));
        }
        Map<String, Integer> invocations = Map.of("int", 40, "int64_t", 100);
        for (String type : "uint int int8_t uint16_t int64_t float float16_t double".split(" ")) {
            String defines = "#define T %s\n#define SIZE %d\n#define INTEGER %d\n"
                    .formatted(type, invocations.getOrDefault(type, 64), type.contains("int") ? 1 : 0);
            kernels.add(
                    Named.of("subgroups of " + type, source("subgroups.comp").replace("// Parameters", defines)));
        }
        return kernels;
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void onBothChips(String text) throws IOException {
        Kernels.assertAgree(folder, "kernel.comp", text);
    }

    @Tag("outside")
    @ParameterizedTest
    @MethodSource("kernels")
    void throughLlvm(String text) {
        Kernels.assertAgreeThroughLlvm("kernel.comp", text);
    }

    @Tag("outside")
    @ParameterizedTest
    @ValueSource(longs = {0, 1, 2, 3})
    void expressionsThroughLlvm(long seed) {
        Kernels.assertAgreeThroughLlvm("trees.ir", CombinableTrees.of(seed));
    }

    private static String source(String name) throws IOException {
        return Files.readString(Kernels.resource(name));
    }
}
