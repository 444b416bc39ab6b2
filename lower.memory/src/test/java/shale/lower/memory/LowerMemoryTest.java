package shale.lower.memory;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import shale.ir.api.service.Target;
import shale.ir.api.source.CompileException;
import shale.ir.testing.PassFixture;
import shale.opt.scalar.Swizzles;
import shale.opt.scalar.Worklist;

class LowerMemoryTest {
    static List<Path> cases() throws IOException {
        return PassFixture.cases(Path.of("src/test/resources"));
    }

    static PassFixture fixture(String folder) {
        Map<String, Integer> limits = Map.of(Target.SHARED_BYTES, 1024);
        return new PassFixture(new LowerMemory(), new Swizzles())
                .with(new Worklist())
                .with(new Target("test", 64, Set.of(), (opcode, operandSize, resultSize) -> true, Set.of(), limits));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void givesTheExpectedIr(Path input) throws IOException {
        fixture("").check(input);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            shared array[257](uint32)          | takes shared memory to 1028 bytes; the target has 1024
            local array[1000000000](float32x4) | is too large
            """)
    void refusesWhatDoesNotFit(String declaration, String message) {
        String shader = "shader compute\nvariable @big " + declaration + "\n{\n%0 = deref_variable @big\n}";
        CompileException error =
                assertThrows(CompileException.class, () -> fixture("").run(shader));
        assertTrue(error.getMessage().contains("'big' " + message), error.getMessage());
    }
}
