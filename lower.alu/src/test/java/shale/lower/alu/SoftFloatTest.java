package shale.lower.alu;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shale.ir.api.Operation;
import shale.ir.api.Value;
import shale.ir.api.opcode.Arithmetic;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.FloatMode;
import shale.ir.api.opcode.FloatModes;
import shale.ir.api.opcode.Floats;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.Rounding;
import shale.ir.api.type.BaseType;

/** What random operands seldom reach: cancellation, exact quotients and roots, and the size of the code. */
class SoftFloatTest {
    private static final int COUNT = Boolean.getBoolean("shale.whole") ? 100_000 : 1000;
    private static final FloatMode TRUNCATING = new FloatMode(Rounding.TOWARD_ZERO, true, true);

    private final Samples samples = new Samples();
    private final SplittableRandom random = new SplittableRandom(2);

    private static Trial lowered(Op op, int size, FloatModes modes) {
        Trial trial = new Trial(modes);
        Value[] operands = new Value[op.semantics().operands().size()];
        Arrays.setAll(operands, i -> trial.input(size, 1));
        trial.builder.setFlags(Operation.EXACT);
        trial.lower(trial.builder.op(op, operands), Machine.MOBILE.target(), true);
        return trial;
    }

    /** A number with few bits set or few clear, so that results are often exact or ties. */
    private double sparse(int size) {
        long fraction = samples.next(BaseType.UINT, 64) & Bits.mask(Floats.fractionBits(size));
        long kept = random.nextBoolean() ? fraction : Long.reverse(fraction) >>> (64 - Floats.fractionBits(size));
        return Math.scalb(Floats.value(Floats.bits(1, size) | kept, size), random.nextInt(-size / 3, size / 3));
    }

    @ParameterizedTest
    @CsvSource({"FADD, 64", "FMUL, 64", "FFMA, 64", "FFMA, 32", "FFMA, 16"})
    void sumsThatNearlyCancel(Op op, int size) {
        for (FloatModes modes : new FloatModes[] {FloatModes.DEFAULT, FloatModes.DEFAULT.with(size, TRUNCATING)}) {
            Trial trial = lowered(op, size, modes);
            for (int i = 0; i < COUNT / 2; i++) {
                double a = sparse(size);
                double b = op == Op.FADD && i % 2 == 0 ? -a : -sparse(size);
                double c = i % 2 == 0 ? -a * b : sparse(size);
                long[] inputs = {Floats.bits(a, size), near(b, size), near(c, size)};
                long[][] operands = new long[op.semantics().operands().size()][];
                Arrays.setAll(operands, index -> new long[] {inputs[index]});
                trial.expect(op, new Arithmetic(size, size, modes), operands, inputs);
            }
        }
    }

    private long near(double value, int size) {
        return Bits.truncate(Floats.bits(value, size) + random.nextInt(-1, 2), size);
    }

    @ParameterizedTest
    @ValueSource(ints = {-2, 0, 2})
    void quotientsAndRootsAreCorrectlyRounded(int error) {
        Trial divide = lowered(Op.FDIV, 64, FloatModes.DEFAULT);
        Trial root = lowered(Op.FSQRT, 64, FloatModes.DEFAULT);
        divide.skewReciprocals(error);
        root.skewReciprocals(error);
        for (int i = 0; i < COUNT; i++) {
            double b = i % 3 == 0 ? Floats.value(samples.next(BaseType.FLOAT, 64), 64) : sparse(64);
            double a = Floats.value(near(i % 2 == 0 ? b * sparse(64) : b * b, 64), 64);
            assertEquals(a / b, Floats.value(divide.run(Floats.bits(a, 64), Floats.bits(b, 64))[0], 64), a + " / " + b);
            assertEquals(Math.sqrt(a), Floats.value(root.run(Floats.bits(a, 64))[0], 64), "root of " + a);
        }
    }

    @Test
    void halvesKeepTheirRoundingWhenSinglesHaveAnother() {
        FloatModes modes = FloatModes.DEFAULT.with(16, TRUNCATING);
        Trial trial = new Trial(modes);
        trial.lower(trial.builder.op(Op.FADD, trial.input(16, 1), trial.input(16, 1)), Machine.BARE.target(), true);
        assertEquals(2047, Floats.value(trial.run(Floats.bits(2048, 16), 0x8001)[0], 16));
    }

    @ParameterizedTest
    @CsvSource({"FADD, 150", "FMUL, 250", "FDIV, 320", "FSQRT, 250", "FLT, 50", "FFLOOR, 50", "FFMA, 550"})
    void theCodeStaysShort(Op op, int limit) {
        int count = lowered(op, 64, FloatModes.DEFAULT).liveOperations();
        assertTrue(count <= limit, op + " takes " + count + " operations");
    }
}
