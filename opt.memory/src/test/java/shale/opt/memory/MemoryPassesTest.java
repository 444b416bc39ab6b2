package shale.opt.memory;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Shader;
import shale.ir.api.service.Step;
import shale.ir.api.service.Target;
import shale.ir.testing.PassFixture;
import shale.lower.memory.LowerMemory;
import shale.opt.scalar.DeadCode;
import shale.opt.scalar.Folding;
import shale.opt.scalar.Swizzles;
import shale.opt.scalar.TrivialPhis;
import shale.opt.scalar.Worklist;

class MemoryPassesTest {
    static List<Path> cases() throws IOException {
        return PassFixture.cases(Path.of("src/test/resources"));
    }

    static PassFixture fixture(String folder) {
        return switch (folder) {
            case "locals" -> simplifying(new Locals());
            case "indexed" -> simplifying(new Tables(), new IndexedLocals()).set("max-selects", "2");
            case "unchanging" -> new PassFixture(new Unchanging());
            case "trusting" -> new PassFixture(new Unchanging()).set("trust-readonly", "true");
            case "redundant" -> simplifying(new RedundantAccesses());
            case "wide" ->
                simplifying(new Vectorize())
                        .with(target(Map.of(Target.UNIFORM_ACCESS_BYTES, 64, Target.ACCESS_ALIGNMENT, 4)));
            default -> simplifying(new Vectorize());
        };
    }

    @ParameterizedTest
    @MethodSource("cases")
    void givesTheExpectedIr(Path input) throws IOException {
        fixture(input.getParent().getFileName().toString()).check(input);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
        # align_mul, align_offset, alignment that the target needs, widths of the loads
        16,  0, 16, 4
        64, 48, 16, 4
        16,  8, 16, 2 2
         8,  0, 16, 2 2
        16,  4, 16, 1 2 1
        16, 12, 16, 1 3
         4,  0, 16, 1 1 1 1
         0,  0, 16, 1 1 1 1
         8,  0,  8, 4
         4,  0,  4, 4
         0,  0,  4, 4
        """)
    void mergesThroughACastAsFarAsItsAlignmentAllows(int multiple, int offset, int needed, String widths) {
        StringBuilder text = new StringBuilder("shader compute\n{\n%p:64 = load_push_constant address=0\n");
        text.append(
                "%cast = deref_cast %p array[4](uint32) stride=4 align_mul=" + multiple + " align_offset=" + offset);
        for (int i = 0; i < 4; i++) {
            text.append("\n%e# = deref_element %cast, #\n%x#:32 = load_deref deref=%e#".replace("#", "" + i));
        }
        text.append("\n%all:32x4 = vec4 %x3, %x2, %x1, %x0\nstore_shared address=0 data=%all\n}");
        Shader shader = simplifying(new LowerMemory(), new Vectorize())
                .with(target(Map.of(Target.ACCESS_ALIGNMENT, needed)))
                .run(text.toString())
                .get(0);
        StringJoiner loads = new StringJoiner(" ");
        shader.body().walk(instruction -> {
            if (instruction.is(IntrinsicOp.LOAD_GLOBAL)) {
                loads.add(Integer.toString(instruction.width()));
            }
        });
        assertEquals(widths, loads.toString());
    }

    private static Target target(Map<String, Integer> limits) {
        return new Target("test", 64, Set.of(), (opcode, operandSize, resultSize) -> true, Set.of(), limits);
    }

    private static PassFixture simplifying(Step... passes) {
        List<Step> steps = new ArrayList<>(List.of(passes));
        Collections.addAll(steps, new DeadCode(), new Folding(), new Swizzles(), new TrivialPhis());
        return new PassFixture(steps.toArray(new Step[0])).with(new Worklist());
    }
}
