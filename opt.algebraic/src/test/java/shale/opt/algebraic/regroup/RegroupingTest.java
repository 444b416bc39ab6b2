package shale.opt.algebraic.regroup;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import shale.ir.api.Instruction;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Operation;
import shale.ir.api.Shader;
import shale.ir.api.opcode.Op;
import shale.ir.api.service.Target;
import shale.ir.testing.PassFixture;

class RegroupingTest {
    private static final Target WITH_PREAMBLE =
            new Target("test", 64, Set.of(), (opcode, from, to) -> true, Set.of(Regrouping.PREAMBLE), Map.of());

    /** Two values that vary and two that are the same for a whole draw. */
    private static final String INPUTS = """
            shader fragment
            {
              %0:32 = load_input location=0
              %1:32 = load_input location=1
              %2:32 = load_push_constant address=0 align_mul=4
              %3:32 = load_push_constant address=4 align_mul=4
            """;

    static List<Path> cases() throws IOException {
        return PassFixture.cases(Path.of("src/test/resources/regroup"));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void regroups(Path input) throws IOException {
        new PassFixture(new Regrouping()).check(input);
    }

    @Test
    void gathersWhatThePreambleCanCombine() {
        new PassFixture(new Regrouping())
                .with(WITH_PREAMBLE)
                .check(
                        INPUTS + "%a:32 = fsub %2, %0\n%b:32 = fsub %a, %3\nstore_output data=%b\n}",
                        INPUTS + "%n:32 = fneg %0\n%u:32 = fsub %3, %2\n%b:32 = fsub %n, %u\nstore_output data=%b\n}");
    }

    /** With small whole numbers nothing rounds, so any difference is a lost sign or term. */
    @Test
    void keepsTheValueOfRandomExpressions() {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 2000; i++) {
            StringBuilder text = new StringBuilder(INPUTS);
            String first = expression(random, 4, text);
            String second = expression(random, 3, text);
            text.append("%all:32 = fsub " + first + ", " + second + "\nstore_output data=%all\n}");
            double before = result(new PassFixture().run(text.toString()).get(0));
            PassFixture regrouping =
                    new PassFixture(new Regrouping()).with(i % 2 == 0 ? WITH_PREAMBLE : PassFixture.PERMISSIVE);
            assertEquals(before, result(regrouping.run(text.toString()).get(0)), 0, text::toString);
        }
    }

    private static String expression(SplittableRandom random, int depth, StringBuilder text) {
        if (depth == 0 || random.nextInt(6) == 0) {
            return "%" + random.nextInt(4);
        }
        String opcode = random.nextInt(depth + 1) < 2 ? "fmul" : random.nextBoolean() ? "fadd" : "fsub";
        String operands = expression(random, depth - 1, text) + ", " + expression(random, depth - 1, text);
        String name = "%v" + text.length();
        text.append(name + ":32 = " + opcode + " " + operands + "\n");
        return name;
    }

    private static double result(Shader shader) {
        double[] inputs = {2, -3, 5, 7};
        double[] values = new double[shader.valueCount()];
        int loads = 0;
        for (Instruction instruction : shader.body()) {
            if (instruction.is(IntrinsicOp.STORE_OUTPUT)) {
                return values[instruction.operand(0).id()];
            }
            if (instruction instanceof Operation operation) {
                double a = values[operation.operand(0).id()];
                double b =
                        values[operation.operand(operation.operandCount() - 1).id()];
                values[operation.id()] = switch ((Op) operation.opcode()) {
                    case FADD -> a + b;
                    case FSUB -> a - b;
                    case FMUL -> a * b;
                    default -> -a;
                };
            } else {
                values[instruction.id()] = inputs[loads++];
            }
        }
        throw new AssertionError("the output is gone");
    }
}
