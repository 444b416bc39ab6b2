package shale.itest;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static shale.itest.KernelText.offset;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import shale.ir.api.compiler.CompiledStage;
import shale.ir.api.opcode.Op;
import shale.ir.api.source.CompileException;
import shale.itest.OpcodeKernel.Supply;
import shale.sim.core.Binding;
import shale.sim.core.Buffer;
import shale.sim.core.Device;

/**
 * Every opcode, at each size and in each float mode, must give the opcode table's results on edge values when it is
 * folded, interpreted and simulated. Each case runs in one combination of target and operand supply, or with
 * {@code -Dshale.whole=true} in all of them.
 */
class OpcodeAgreementTest {
    private static final List<String> TARGETS =
            List.of(System.getProperty("shale.targets", "interp,gfx900,gfx803,a660,a630")
                    .split(","));
    private static final boolean WHOLE = Boolean.getBoolean("shale.whole");

    static Stream<Op> opcodes() {
        return Stream.of(Op.values())
                .filter(opcode -> opcode.mnemonic().matches(System.getProperty("shale.opcodes", ".*")));
    }

    @ParameterizedTest
    @MethodSource("opcodes")
    void agreesWithTheTable(Op opcode) {
        Random random =
                new Random(Long.getLong("shale.seed", 0) + opcode.mnemonic().hashCode());
        List<String> failures = new ArrayList<>();
        int combinations = TARGETS.size() * Supply.values().length;
        for (OpcodeCase subject : OpcodeCase.of(opcode)) {
            int chosen = random.nextInt(combinations);
            for (int combination = 0; combination < combinations; combination++) {
                String target = TARGETS.get(combination % TARGETS.size());
                Supply supply = Supply.values()[combination / TARGETS.size()];
                if (WHOLE || combination == chosen) {
                    disagreement(subject, target, supply, random)
                            .ifPresent(text -> failures.add(subject + " on " + target + ", " + supply + ": " + text));
                }
            }
        }
        assertTrue(failures.isEmpty(), () -> String.join("\n", failures));
    }

    private static Optional<String> disagreement(OpcodeCase subject, String target, Supply supply, Random random) {
        int count =
                supply == Supply.DIVERGENT ? 512 : supply == Supply.UNIFORM ? 64 : Math.max(32 / subject.anyWidth(), 4);
        List<long[][]> samples =
                Stream.generate(() -> subject.sample(random)).limit(count).toList();
        Buffer results;
        try {
            results = run(subject, target, supply, samples);
        } catch (RuntimeException e) {
            boolean refused = e instanceof CompileException && isRightlyRefused(subject, target, e.getMessage());
            return refused ? Optional.empty() : Optional.of(e.toString());
        }
        for (int sample = 0; sample < count; sample++) {
            long[] expected = subject.expected(samples.get(sample));
            for (int component = 0; component < expected.length; component++) {
                long actual = results.load(offset(sample, component), Long.BYTES);
                if (!subject.accepts(samples.get(sample), expected[component], actual)) {
                    List<String> operands = Stream.of(samples.get(sample))
                            .flatMapToLong(Arrays::stream)
                            .mapToObj(Long::toHexString)
                            .toList();
                    return Optional.of("%s gives %x, not %x".formatted(operands, actual, expected[component]));
                }
            }
        }
        return Optional.empty();
    }

    private static boolean isRightlyRefused(OpcodeCase subject, String target, String message) {
        return (subject.isDoubleTranscendental() && message.contains("at 64 bits is not supported"))
                || (target.equals("llvm") && message.contains("toward zero"))
                || (target.startsWith("a6") && subject.mode().denormals() && message.contains("keeps denormals"));
    }

    private static Buffer run(OpcodeCase subject, String target, Supply supply, List<long[][]> samples) {
        Device device = new Device(Device.DEFAULT_STEP_LIMIT);
        Buffer operands = device.bindBuffer(new Binding(0, 0, 0), new byte[offset(samples.size() + 2, 0)]);
        Buffer results = device.bindBuffer(new Binding(0, 1, 0), new byte[operands.size()]);
        for (int sample = 0; sample < samples.size(); sample++) {
            int word = 0;
            for (int index = 0; index < subject.operandCount(); index++) {

                int size = subject.sizeOf(subject.opcode().operand(index));
                for (long bits : samples.get(sample)[index]) {
                    KernelText.put(operands, offset(sample, word++), bits, size);
                }
            }
        }
        CompiledStage stage = Fixture.compile(target, "opcode.ir", OpcodeKernel.text(subject, supply, samples));
        Fixture.load(target, stage).dispatch(device, supply == Supply.UNIFORM ? samples.size() : 1, 1, 1);
        return results;
    }
}
