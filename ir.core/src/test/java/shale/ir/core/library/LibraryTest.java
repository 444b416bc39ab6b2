package shale.ir.core.library;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shale.ir.api.Builder;
import shale.ir.api.Constant;
import shale.ir.api.Shader;
import shale.ir.api.Stage;
import shale.ir.api.Value;
import shale.ir.api.build.StructuredBuilder;
import shale.ir.api.opcode.Floats;
import shale.ir.api.source.SourceFiles;

/** Gives the functions constants, so that the builder folds them to their results. */
class LibraryTest {
    private final Builder builder = new StructuredBuilder(new Shader(Stage.COMPUTE, new SourceFiles()), true);

    private Value floats(double... values) {
        return builder.shader()
                .constant(
                        32,
                        Arrays.stream(values)
                                .mapToLong(value -> Floats.bits(value, 32))
                                .toArray());
    }

    private static void assertNear(Value actual, double... expected) {
        for (int i = 0; i < expected.length; i++) {
            assertEquals(expected[i], ((Constant) actual).real(i), 1e-6 + 1e-5 * Math.abs(expected[i]));
        }
    }

    private void agree(BiFunction<Builder, Value, Value> ours, DoubleUnaryOperator exact, double low, double high) {
        for (int i = 0; i <= 200; i++) {
            float x = (float) (low + (high - low) * i / 200);
            assertNear(ours.apply(builder, floats(x)), exact.applyAsDouble(x));
        }
    }

    @Test
    void elementaryFunctionsAreAccurate() {
        agree(Elementary::asin, Math::asin, -1, 1);
        agree(Elementary::acos, Math::acos, -1, 1);
        agree(Elementary::atan, Math::atan, -8, 8);
        agree(Elementary::tan, Math::tan, -1.5, 1.5);
        agree(Elementary::sinh, Math::sinh, -5, 5);
        agree(Elementary::cosh, Math::cosh, -5, 5);
        agree(Elementary::tanh, Math::tanh, -200, 200);
        agree((same, x) -> Elementary.asinh(builder, Elementary.sinh(builder, x)), x -> x, -5, 5);
        agree((same, x) -> Elementary.acosh(builder, Elementary.cosh(builder, x)), x -> x, 1, 5);
        agree((same, x) -> Elementary.atanh(builder, Elementary.tanh(builder, x)), x -> x, -2, 2);
    }

    @Test
    void atan2CoversEveryQuadrantAndAxis() {
        for (int y = -2; y <= 2; y++) {
            for (int x = -2; x <= 2; x++) {
                assertNear(Elementary.atan2(builder, floats(y), floats(x)), Math.atan2(y, x));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 4})
    void aMatrixTimesItsInverseIsTheIdentity(int size) {
        Random random = new Random(size);
        Value[] matrix = new Value[size];
        Arrays.setAll(
                matrix,
                column -> floats(IntStream.range(0, size)
                        .mapToDouble(row -> random.nextDouble() + (row == column ? 3 : 0))
                        .toArray()));
        Value[] product = Matrices.product(builder, matrix, Matrices.inverse(builder, matrix));
        for (int column = 0; column < size; column++) {
            double[] unit = new double[size];
            unit[column] = 1;
            assertNear(product[column], unit);
        }
    }

    @Test
    void geometryGivesWorkedValues() {
        assertNear(Matrices.determinant(builder, new Value[] {floats(0, 2, 0), floats(3, 0, 0), floats(1, 1, 5)}), -30);
        assertNear(Geometry.cross(builder, floats(1, 2, 3), floats(4, 5, 6)), -3, 6, -3);
        assertNear(Geometry.reflect(builder, floats(1, -1), floats(0, 1)), 1, 1);
        assertNear(Geometry.refract(builder, floats(0.6, -0.8), floats(0, 1), floats(4 / 3.0)), 0.8, -0.6);
        assertNear(Geometry.refract(builder, floats(0.6, -0.8), floats(0, 1), floats(2)), 0, 0);
    }

    @Test
    void packingClampsAndRounds() {
        assertEquals(builder.int32(0xff80_0000L), Packing.packNormalized(builder, floats(-1, 0, 0.5, 7), false));
        assertEquals(builder.int32(0x4000_8001), Packing.packNormalized(builder, floats(-3, 0.5), true));
        assertNear(Packing.unpackNormalized(builder, builder.int32(0x007f_8180), 4, true), -1, -1, 1, 0);
        assertEquals(builder.int32(0xc000_3c00L), Packing.packHalves(builder, floats(1, -2)));
    }
}
