package shale.lower.mediump;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import shale.ir.api.opcode.Op;
import shale.ir.api.service.Target;
import shale.ir.testing.PassFixture;

class MediumpLoweringTest {
    private static final Target WITHOUT_HALF_SINE = new Target(
            "test",
            64,
            Set.of(),
            (opcode, from, to) -> opcode != Op.FSIN || from == 32,
            Set.of(MediumpLowering.HALF_PRECISION),
            Map.of());

    static List<Path> cases() throws IOException {
        return PassFixture.cases(Path.of("src/test/resources/cases"));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void lowers(Path input) throws IOException {
        new PassFixture(new MediumpLowering()).with(WITHOUT_HALF_SINE).check(input);
    }

    @Test
    void appliesOnlyWhereHalvesPay() {
        assertTrue(new MediumpLowering().appliesTo(WITHOUT_HALF_SINE));
        assertFalse(new MediumpLowering().appliesTo(PassFixture.PERMISSIVE));
    }
}
