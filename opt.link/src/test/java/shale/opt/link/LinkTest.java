package shale.opt.link;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import shale.ir.testing.PassFixture;
import shale.opt.scalar.DeadCode;
import shale.opt.scalar.Worklist;

class LinkTest {
    static List<Path> cases() throws IOException {
        return PassFixture.cases(Path.of("src/test/resources"));
    }

    static PassFixture fixture(String folder) {
        return new PassFixture(new Link(), new DeadCode()).with(new Worklist());
    }

    @ParameterizedTest
    @MethodSource("cases")
    void givesTheExpectedIr(Path input) throws IOException {
        fixture(input.getParent().getFileName().toString()).check(input);
    }
}
