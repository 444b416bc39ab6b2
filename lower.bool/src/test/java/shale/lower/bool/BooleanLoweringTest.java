package shale.lower.bool;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shale.ir.api.service.Target;
import shale.ir.testing.PassFixture;

class BooleanLoweringTest {
    private static String read(String name) throws IOException {
        return Files.readString(Path.of("src/test/resources", name));
    }

    @ParameterizedTest
    @ValueSource(strings = {"8", "16", "32"})
    void widensEveryBoolean(String size) throws IOException {
        new PassFixture(new BooleanLowering())
                .set("size", size)
                .check(read("flow.ir"), read("flow.expected.ir").replace("SIZE", size));
    }

    @Test
    void followsTheTargetByDefault() throws IOException {
        Target halves = new Target(
                "halves", 64, Set.of(), PassFixture.PERMISSIVE.operations(), Set.of(), Map.of(Target.BOOLEAN_BITS, 16));
        new PassFixture(new BooleanLowering())
                .with(halves)
                .check(read("flow.ir"), read("flow.expected.ir").replace("SIZE", "16"));
        new PassFixture(new BooleanLowering()).check(read("flow.ir"), read("flow.ir"));
    }
}
