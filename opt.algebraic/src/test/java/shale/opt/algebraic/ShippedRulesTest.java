package shale.opt.algebraic;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import shale.ir.api.service.Phase;
import shale.ir.testing.PassFixture;
import shale.opt.algebraic.api.Vocabulary;
import shale.opt.scalar.DeadCode;
import shale.opt.scalar.Worklist;

class ShippedRulesTest {
    static List<String> topics() {
        return RuleFiles.TOPICS;
    }

    static List<Path> cases() throws IOException {
        return PassFixture.cases(Path.of("src/test/resources/shipped"));
    }

    @ParameterizedTest
    @MethodSource("topics")
    void passTheChecker(String topic) {
        assertEquals(
                List.of(),
                new RuleLoader()
                        .check(RuleFiles.source(topic), Vocabulary.BUILT_IN)
                        .warnings());
    }

    @ParameterizedTest
    @MethodSource("cases")
    void simplify(Path input) throws IOException {
        new PassFixture(new DeadCode(), new AlgebraicRules())
                .with(new Worklist())
                .check(input);
    }

    @Test
    void theLateRulesMakeNoNaNOfAnInfinity() throws IOException {
        new PassFixture(new AlgebraicRules())
                .with(new Worklist())
                .in(Phase.LATE)
                .check(Path.of("src/test/resources/shipped/scaled-infinity.ir"));
    }
}
