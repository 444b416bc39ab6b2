package shale.opt.flow;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import shale.ir.api.service.Step;
import shale.ir.testing.PassFixture;
import shale.opt.scalar.DeadCode;
import shale.opt.scalar.Folding;
import shale.opt.scalar.TrivialPhis;
import shale.opt.scalar.Worklist;

class FlowPassesTest {
    static List<Path> cases() throws IOException {
        return PassFixture.cases(Path.of("src/test/resources"));
    }

    static PassFixture fixture(String folder) {
        return switch (folder) {
            case "unroll" -> simplifying(new Unroll());
            case "flatten" -> simplifying(new Flatten()).set("limit", "2");
            case "conditions" -> simplifying(new KnownConditions());
            case "share" -> new PassFixture(new Share());
            case "hoist" -> new PassFixture(new Hoist());
            case "sink" -> new PassFixture(new Sink());
            default -> simplifying();
        };
    }

    @ParameterizedTest
    @MethodSource("cases")
    void givesTheExpectedIr(Path input) throws IOException {
        fixture(input.getParent().getFileName().toString()).check(input);
    }

    private static PassFixture simplifying(Step... passes) {
        List<Step> steps = new ArrayList<>(List.of(passes));
        Collections.addAll(steps, new DeadCode(), new Folding(), new TrivialPhis(), new Branches(), new SingleTrips());
        return new PassFixture(steps.toArray(new Step[0])).with(new Worklist());
    }
}
