package shale.opt.scalar;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import shale.ir.api.Shader;
import shale.ir.api.opcode.Op;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.PipelineState;
import shale.ir.api.service.Rewriter;
import shale.ir.api.source.CompileException;
import shale.ir.testing.PassFixture;

class ScalarPassesTest {
    private static final String SPECIALIZED = """
            shader compute
            workgroup_size spec(0 "size" uint 64:32), 1, 1
            variable @tile shared array[4 = spec(1 "length" int 4:32)](uint32)
            {
              %flag:1 = spec_value spec(2 "flag" bool true:1)
            }
            """;

    static List<Path> cases() throws IOException {
        return PassFixture.cases(Path.of("src/test/resources"));
    }

    static PassFixture fixture(String folder) {
        return switch (folder) {
            case "scalarize" -> new PassFixture(new Scalarize());
            case "cycles" -> new PassFixture(new DeadCycles());
            case "built-ins" -> new PassFixture(new KnownBuiltIns()).with(new Worklist());
            case "specialize" -> specializing(Map.of(0, "0x20", 1, "6", 2, "-1.5", 3, "false"));
            default ->
                new PassFixture(new DeadCode(), new Folding(), new Swizzles(), new TrivialPhis(), new ValueNumbering())
                        .with(new Worklist());
        };
    }

    private static PassFixture specializing(Map<Integer, String> values) {
        return new PassFixture(new Specialize()).with(new PipelineState(values, Map.of(), Map.of(), List.of(), false));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void givesTheExpectedIr(Path input) throws IOException {
        fixture(input.getParent().getFileName().toString()).check(input);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            0 | many       | ('size') must be an unsigned integer of 32 bits, not 'many'
            0 | -1         | ('size') must be an unsigned integer of 32 bits, not '-1'
            0 | 0          | makes the workgroup size 0
            1 | 2147483648 | ('length') must be a signed integer of 32 bits
            1 | -3         | makes the length of an array -3
            2 | 2          | ('flag') must be true or false
            """)
    void refusesABadSpecialization(int id, String value, String message) {
        CompileException error = assertThrows(
                CompileException.class, () -> specializing(Map.of(id, value)).run(SPECIALIZED));
        assertTrue(error.getMessage().contains(message), error.getMessage());
    }

    @Test
    void namesRewritersThatUndoEachOther() {
        PassFixture fixture = new PassFixture(
                        new Flip("there", Op.FMIN, Op.FMAX), new Folding(), new Flip("back", Op.FMAX, Op.FMIN))
                .with(new Worklist());
        String shader = "shader compute\n{\n%a:32 = load_built_in built_in=workgroup_id\n %b:32 = fmin %a, %a\n }";
        String message = assertThrows(IllegalStateException.class, () -> fixture.run(shader))
                .getMessage();
        assertTrue(message.endsWith("undo each other: back, there"), message);
    }

    private record Flip(String name, Op from, Op to) implements Rewriter {
        @Override
        public PassInfo info() {
            return PassInfo.named(name, "Swaps one opcode for another.").build();
        }

        @Override
        public Session open(Shader shader, PassContext context) {
            return (instruction, builder) -> {
                if (instruction.is(from)) {
                    instruction.replaceWith(builder.op(to, instruction.operands()));
                }
                return instruction.is(from);
            };
        }
    }
}
