package shale.opt.algebraic.regroup;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import shale.ir.testing.PassFixture;

class RegroupingTest {
    static List<Path> cases() throws IOException {
        return PassFixture.cases(Path.of("src/test/resources/regroup"));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void regroups(Path input) throws IOException {
        new PassFixture(new Regrouping()).check(input);
    }
}
