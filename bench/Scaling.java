import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import shale.ir.api.Shader;
import shale.ir.api.compiler.CompileObserver;
import shale.ir.api.compiler.CompileRequest;
import shale.ir.api.compiler.Compiler;
import shale.ir.api.compiler.PipelineEntry;
import shale.launcher.Shale;

/**
 * Compiles shaders of several shapes at three sizes, each ten times the last, and exits 1 if the compiler's CPU
 * time or allocation grows more than thirteenfold in a step.
 */
public final class Scaling {
    private static final double MAX_GROWTH = 13;
    private static final int ROUNDS = 5;
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** A kind of shader, and the count of its parts that gives about 200,000 instructions. */
    private record Shape(String name, int largest, IntFunction<String> source) {}

    private static final List<Shape> SHAPES = List.of(
            new Shape("straight", 50_000, n -> main("", repeat(n, "a = a * b + #.5; b = max(b - a, c); c += a;"))),
            new Shape("branches", 12_000, n -> main("", repeat(n, "if (a < #.5) { d[i + #] = b; b += c; } else { a *= b; }"))),
            new Shape("loops", 10_000, n -> main("", repeat(n, "for (int k = 0; k < count; k++) { a = a * b + #.5; } b += a;"))),
            new Shape("unrolled", 8_000, n -> main("", repeat(n, "for (int k = 0; k < 4; k++) { a = a * b + #.5; b -= a; }"))),
            new Shape("calls", 30_000, n -> main(callTree(n), "a = f0(a, b);")),
            new Shape("live", 20_000, n -> main("", repeat(n, "float v# = a = a * b + #.5;") + repeat(n, "c = c * a + v#;"))),
            new Shape("macros", 50_000, n -> main(repeat(n, "%define M#(x, y) x = max(x * y, #.5) - c"), repeat(n, "M#(a, b);"))),
            new Shape("arrays", 20_000, n -> main("", repeat(n, "float t#[2] = float[](a, b + #.5); a = t#[i & 1] * c;"))),
            new Shape("memory", 25_000, n -> main("", repeat(n, "d[i * 3 + #] += a; a = a * d[#] + b;"))),
            new Shape("returns", 20_000, n -> main("", repeat(n, "if (a == #.5) { return; } a = a * b + c;"))));

    /** What one compile took. */
    private static final class Cost implements CompileObserver {
        private final Map<String, Long> stepNanos = new HashMap<>();
        private long nanos;
        private long bytes;
        private long instructions;

        @Override
        public void finished(PipelineEntry step, List<Shader> stages, long elapsed) {
            stepNanos.merge(step.name(), elapsed, Long::sum);
        }
    }

    private Scaling() {}

    public static void main(String[] arguments) {
        String target = arguments.length > 0 ? arguments[0] : "gfx900";
        List<String> chosen = List.of(arguments).subList(Math.min(1, arguments.length), arguments.length);
        boolean linear = true;
        System.out.println("shape      instructions        ms        MB   time x  memory x  slowest steps (ms)");
        try (Shale shale = Shale.open()) {
            for (Shape shape : SHAPES) {
                if (chosen.isEmpty() || chosen.contains(shape.name())) {
                    linear &= report(shale.compiler(), target, shape);
                }
            }
        }
        System.exit(linear ? 0 : 1);
    }

    /** The largest goes first, so that the JIT has warmed up for the others. */
    private static boolean report(Compiler compiler, String target, Shape shape) {
        List<Cost> costs = new ArrayList<>();
        for (int divisor = 1; divisor <= 100; divisor *= 10) {
            costs.add(0, measure(compiler, target, shape.source().apply(shape.largest() / divisor)));
        }
        boolean linear = true;
        for (int i = 1; i < costs.size(); i++) {
            Cost cost = costs.get(i);
            double time = (double) cost.nanos / costs.get(i - 1).nanos;
            double memory = (double) cost.bytes / costs.get(i - 1).bytes;
            linear &= time <= MAX_GROWTH && memory <= MAX_GROWTH;
            System.out.printf(
                    Locale.ROOT,
                    "%-10s %12d %9.1f %9.1f %8.1f %9.1f  %s%n",
                    shape.name(), cost.instructions, cost.nanos / 1e6, cost.bytes / 1e6, time, memory, slowest(cost));
        }
        return linear;
    }

    private static String slowest(Cost cost) {
        return cost.stepNanos.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(4)
                .map(step -> step.getKey() + " " + step.getValue() / 1_000_000)
                .collect(Collectors.joining(", "));
    }

    /** Returns the fastest of some rounds. */
    private static Cost measure(Compiler compiler, String target, String source) {
        Cost best = null;
        for (int round = 0; round < ROUNDS; round++) {
            Cost cost = new Cost();
            CompileRequest request = CompileRequest.draft()
                    .target(target)
                    .source("generated.comp", source)
                    .observer(cost)
                    .build();
            long allocated = allocatedBytes();
            long start = cpuNanos();
            cost.instructions = compiler.compile(request).stages().get(0).code().statistics().get("instructions");
            cost.nanos = cpuNanos() - start;
            cost.bytes = allocatedBytes() - allocated;
            best = best == null || cost.nanos < best.nanos ? cost : best;
        }
        return best;
    }

    /** Of all Java threads, since the compiler may use one of its own. Compiling Java and collecting garbage do not count. */
    private static long cpuNanos() {
        return Arrays.stream(THREADS.getThreadCpuTime(THREADS.getAllThreadIds())).sum();
    }

    private static long allocatedBytes() {
        return Arrays.stream(THREADS.getThreadAllocatedBytes(THREADS.getAllThreadIds())).sum();
    }

    private static String main(String declarations, String body) {
        return """
                #version 450
                layout(local_size_x = 64) in;
                layout(binding = 0) buffer Data { int count; float d[]; };
                %s
                void main() {
                int i = int(gl_GlobalInvocationID.x);
                float a = d[i], b = d[i + 64], c = d[i + 128];
                %s
                d[i] = a + b + c;
                }
                """.formatted(declarations, body);
    }

    /** Lines in which # stands for the line's number, and % for the sign that starts a directive. */
    private static String repeat(int count, String line) {
        return IntStream.range(0, count)
                .mapToObj(i -> line.replace("#", Integer.toString(i)).replace('%', '#') + "\n")
                .collect(Collectors.joining());
    }

    /** Functions that each call two others, the leaves first. */
    private static String callTree(int count) {
        StringBuilder text = new StringBuilder();
        for (int i = count - 1; i >= 0; i--) {
            text.append("float f" + i + "(float x, float y) { x = max(x * y + " + i + ".5, y);");
            for (int child = 2 * i + 1; child <= 2 * i + 2 && child < count; child++) {
                text.append(" y = f" + child + "(x, y) - x;");
            }
            text.append(" return x * y; }\n");
        }
        return text.toString();
    }
}
