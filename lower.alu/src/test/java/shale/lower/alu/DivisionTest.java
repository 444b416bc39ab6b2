package shale.lower.alu;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import shale.ir.api.Value;
import shale.ir.api.opcode.Arithmetic;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.FloatMode;
import shale.ir.api.opcode.FloatModes;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.Rounding;
import shale.ir.api.type.BaseType;

/** Division goes wrong, if anywhere, beside a multiple of the divisor. */
class DivisionTest {
    private static final int SCALE = Boolean.getBoolean("shale.whole") ? 100 : 1;
    private static final FloatModes TOWARD_ZERO =
            FloatModes.DEFAULT.with(32, new FloatMode(Rounding.TOWARD_ZERO, false, false));

    private final Samples samples = new Samples();

    @ParameterizedTest
    @EnumSource(names = {"UDIV", "UMOD", "IDIV", "IREM", "IMOD"})
    void byConstants(Op op) {
        for (int size : new int[] {16, 32, 64}) {
            for (int i = 1; i < 60 * SCALE; i++) {
                long divisor = i < 30 ? i : samples.next(BaseType.INT, size);
                long mask = i % 3 == 0 ? Bits.mask(1 + i % size) : Bits.mask(size);
                Trial trial = new Trial(FloatModes.DEFAULT);
                Value a = trial.builder.op(Op.IAND, trial.input(size, 1), trial.shader.constant(size, mask));
                trial.lower(
                        trial.builder.op(op, a, trial.shader.constant(size, divisor)),
                        Machine.DESKTOP.target(),
                        i % 2 == 0);
                checkAroundMultiples(trial, op, size, mask, divisor);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {-2, 0, 2})
    void byVariablesWithAnyReciprocalThatTheTableAllows(int error) {
        for (FloatModes modes : List.of(FloatModes.DEFAULT, TOWARD_ZERO)) {
            for (Op op : List.of(Op.UDIV, Op.UMOD)) {
                for (int bits : new int[] {18, 32, 64}) {
                    int size = Math.max(bits, 32);
                    Trial trial = new Trial(modes);
                    Value a = trial.builder.op(
                            Op.IAND, trial.input(size, 1), trial.shader.constant(size, Bits.mask(bits)));
                    trial.lower(trial.builder.op(op, a, trial.input(size, 1)), Machine.DESKTOP.target(), true);
                    trial.skewReciprocals(error);
                    for (int i = 1; i < 40 * SCALE; i++) {
                        checkAroundMultiples(
                                trial, op, size, Bits.mask(bits), i < 8 ? i : samples.next(BaseType.INT, size));
                    }
                }
            }
        }
    }

    @Test
    void everyPairOfBytes() {
        Trial trial = new Trial(FloatModes.DEFAULT);
        trial.lower(trial.builder.op(Op.IDIV, trial.input(8, 1), trial.input(8, 1)), Machine.DESKTOP.target(), true);
        for (int pair = 0; pair < 1 << 16; pair++) {
            check(trial, Op.IDIV, 8, pair >> 8, pair & 255);
        }
    }

    private void checkAroundMultiples(Trial trial, Op op, int size, long mask, long divisor) {
        for (long start : new long[] {0, mask, mask >>> 1, samples.next(BaseType.INT, size) & mask}) {
            long multiple = divisor == 0 ? 0 : start - Long.remainderUnsigned(start, divisor);
            for (long a : new long[] {start, start + 1, multiple - 1, multiple, -multiple, 1 - multiple}) {
                check(trial, op, size, a & mask, divisor);
            }
        }
    }

    private static void check(Trial trial, Op op, int size, long a, long b) {
        trial.expect(op, new Arithmetic(size, size, trial.shader.floatModes()), new long[][] {{a}, {b}}, a, b);
    }
}
