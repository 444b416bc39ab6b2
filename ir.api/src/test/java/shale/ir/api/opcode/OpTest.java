package shale.ir.api.opcode;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.util.EnumSet;
import java.util.Random;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import shale.ir.api.type.BaseType;

class OpTest {
    private static final int[] SIZES = {1, 8, 16, 32, 64};

    static Stream<Op> withProperties() {
        return Stream.of(Op.values()).filter(op -> !op.semantics().properties().isEmpty());
    }

    @ParameterizedTest
    @MethodSource("withProperties")
    void declaredPropertiesHold(Op op) {
        for (int size : SIZES) {
            for (Rounding rounding : Rounding.values()) {
                if (op.operand(0).allows(size)) {
                    assertEquals(
                            EnumSet.noneOf(Property.class),
                            violated(op, op.semantics().properties(), size, rounding),
                            size + " bits");
                }
            }
        }
    }

    @Test
    void thePropertyCheckFindsWhatDoesNotHold() {
        Set<Property> all = EnumSet.allOf(Property.class);
        assertEquals(
                Set.of(Property.ASSOCIATIVE, Property.IDEMPOTENT), violated(Op.IMUL24, all, 32, Rounding.NEAREST_EVEN));
        assertEquals(all, violated(Op.FSUB, all, 32, Rounding.NEAREST_EVEN));
    }

    private static Set<Property> violated(Op op, Set<Property> claimed, int size, Rounding rounding) {
        Arithmetic math = arithmetic(
                size,
                op.result().tied() ? size : Integer.highestOneBit(op.result().sizes()),
                rounding);
        Random random = new Random(size);
        Set<Property> violated = EnumSet.noneOf(Property.class);
        int width = op.isPerComponent() ? 1 : 3;
        for (int i = 0; i < 1500; i++) {
            long[] a = values(random, size, width);
            long[] b = values(random, size, width);
            long[] c = values(random, size, width);
            BiFunction<long[], long[], long[]> apply = (x, y) -> op.evaluate(math, new long[][] {x, y, c});
            for (Property property : claimed) {
                boolean holds = switch (property) {
                    case COMMUTATIVE -> same(op, math, apply.apply(a, b), apply.apply(b, a));
                    case ASSOCIATIVE ->
                        same(op, math, apply.apply(apply.apply(a, b), c), apply.apply(a, apply.apply(b, c)));
                    case IDEMPOTENT -> same(op, math, apply.apply(a, a), a);
                };
                if (!holds) {
                    violated.add(property);
                }
            }
        }
        return violated;
    }

    private static boolean same(Op op, Arithmetic math, long[] a, long[] b) {
        return a[0] == b[0]
                || (op.result().base() == BaseType.FLOAT
                        && Double.isNaN(math.real(a[0]))
                        && Double.isNaN(math.real(b[0])));
    }

    private static long[] values(Random random, int size, int width) {
        long sign = Bits.signBit(size);
        long infinity = size >= 16 ? Floats.bits(Double.POSITIVE_INFINITY, size) : 2;
        long[] edges = {0, 1, -1, sign, sign - 1, sign + 1, infinity, infinity - 1, infinity | sign};
        return LongStream.generate(() -> random.nextBoolean() ? edges[random.nextInt(edges.length)] : random.nextLong())
                .map(bits -> Bits.truncate(bits, size))
                .limit(width)
                .toArray();
    }

    private static Arithmetic arithmetic(int size, int resultSize, Rounding rounding) {
        FloatMode mode = new FloatMode(rounding, true, true);
        return new Arithmetic(size, resultSize, new FloatModes(mode, mode, mode));
    }

    /** Each row is an opcode, its operand and result sizes, its operands and its result, worked out from the definitions. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            uclz | 32 | 32 | 0 | 20
            ufind_msb | 64 | 32 | 0 | ffffffff
            ifind_msb | 16 | 32 | ff00 | 7
            ifind_msb | 32 | 32 | ffffffff | ffffffff
            uabs_isub | 32 | 32 | 80000000 7fffffff | ffffffff
            uabs_usub | 8 | 8 | 1 ff | fe
            imul_32x16 | 32 | 32 | 3 1ffff | fffffffd
            umul_32x16 | 32 | 32 | 3 1ffff | 2fffd
            imul_high | 64 | 64 | ffffffffffffffff 2 | ffffffffffffffff
            umul_high | 64 | 64 | ffffffffffffffff ffffffffffffffff | fffffffffffffffe
            umul_high | 32 | 32 | ffffffff ffffffff | fffffffe
            umul_low | 32 | 32 | 1ffff 2ffff | fffe0001
            uadd_carry | 8 | 8 | ff 1 | 1
            usub_borrow | 64 | 64 | 1 8000000000000000 | 1
            imul24 | 32 | 32 | 1800000 2 | ff000000
            imad24 | 32 | 32 | ffffff 5 10 | b
            imadsh_mix16 | 32 | 32 | 70002 30009 1 | 60001
            iadd_sat | 8 | 8 | 7f 1 | 7f
            isub_sat | 16 | 16 | 8000 1 | 8000
            imod | 32 | 32 | fffffff9 3 | 2
            irem | 32 | 32 | fffffff9 3 | ffffffff
            ibfe | 32 | 32 | 80000000 1c 8 | fffffff8
            bitfield_insert | 32 | 32 | ffffffff 0 0 20 | 0
            flt | 32 | 16 | 0 3f800000 | ffff
            fne | 16 | 8 | 7e00 7e00 | ff
            fmin | 32 | 32 | 0 80000000 | 80000000
            fmax | 32 | 32 | 7fc00000 bf800000 | bf800000
            fsat | 32 | 32 | 7fc00000 | 0
            f2f | 32 | 16 | 477ff000 | 7c00
            f2f_rtz | 32 | 16 | 477ff000 | 7bff
            f2f | 32 | 16 | 33000000 | 0
            f2f | 32 | 16 | 33000001 | 1
            f2f | 64 | 16 | 3ff0020000000001 | 3c01
            u2f | 64 | 32 | 8000008000000001 | 5f000001
            i2f | 64 | 64 | 8000000000000001 | c3e0000000000000
            f2u | 64 | 64 | 43efffffffffffff | fffffffffffff800
            frexp_exp | 64 | 32 | 1 | fffffbcf
            frexp_sig | 32 | 32 | c0c00000 | bf400000
            flog2 | 32 | 32 | 41000000 | 40400000
            """)
    void evaluatesAsDefined(String name, int size, int resultSize, String operands, String result) {
        assertEquals(result, evaluate(name, arithmetic(size, resultSize, Rounding.NEAREST_EVEN), operands));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fadd | 32 | 32 | 3f800000 80000001 | 3f7fffff
            fadd | 64 | 64 | 3ff0000000000000 8000000000000001 | 3fefffffffffffff
            fadd | 32 | 32 | 3f800000 bf800000 | 0
            fmul | 16 | 16 | 7bff 4000 | 7bff
            fmul | 64 | 64 | 7fefffffffffffff c000000000000000 | ffefffffffffffff
            fmul | 32 | 32 | 0 bf800000 | 80000000
            ffma | 32 | 32 | 3f800001 3f800001 33c00000 | 3f800002
            u2f | 32 | 32 | ffffffff | 4f7fffff
            i2f | 64 | 64 | 7fffffffffffffff | 43dfffffffffffff
            ldexp | 32 | 32 | 3 ffffffff | 1
            """)
    void roundsTowardZero(String name, int size, int resultSize, String operands, String result) {
        assertEquals(result, evaluate(name, arithmetic(size, resultSize, Rounding.TOWARD_ZERO), operands));
    }

    private static String evaluate(String name, Arithmetic math, String operands) {
        long[][] inputs = Stream.of(operands.split(" "))
                .map(word -> new long[] {Long.parseUnsignedLong(word, 16)})
                .toArray(long[][]::new);
        return Long.toHexString(OpcodeTable.BUILT_IN.find(name).evaluate(math, inputs)[0]);
    }

    @Test
    void everyHalfSurvivesADouble() {
        for (int bits = 0; bits < 1 << 16; bits++) {
            double value = Floats.value(bits, 16);
            assertEquals(Double.isNaN(value) ? 0x7e00 : bits, Floats.bits(value, 16));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "2, 1, 0.5, 0, 0.375, 0.25",
        "-2, 1, 0.5, 1, 0.625, 0.25",
        "1, -2, 0.5, 3, 0.75, 0.375",
        "1, 1, -1, 5, 0, 0"
    })
    void cubeFacesFollowTheCubeMapTable(double x, double y, double z, double face, double s, double t) {
        Arithmetic math = arithmetic(32, 32, Rounding.NEAREST_EVEN);
        long[][] direction = {{math.round(x), math.round(y), math.round(z)}};
        assertArrayEquals(new long[] {math.round(face)}, Op.CUBE_FACE_INDEX.evaluate(math, direction));
        assertArrayEquals(new long[] {math.round(s), math.round(t)}, Op.CUBE_FACE_COORD.evaluate(math, direction));
    }

    @ParameterizedTest
    @CsvSource({
        "f2f16, F2F, 16, 0",
        "f2f16_rtz, F2F_RTZ, 16, 0",
        "i2i64, I2I, 64, 0",
        "b2b1, B2B, 1, 0",
        "flt32, FLT, 32, 0",
        "b8csel, BCSEL, 8, 0",
        "b32all_fequal4, BALL_FEQUAL, 32, 4",
        "vec16, VEC, 0, 16",
        "fdot3, FDOT, 0, 3",
        "fmin3, FMIN3, 0, 0"
    })
    void sizedSpellingsResolve(String name, Op op, int freeSize, int width) {
        assertEquals(new OpcodeTable.Spelling(op, freeSize, width), OpcodeTable.BUILT_IN.resolve(name));
    }

    @ParameterizedTest
    @ValueSource(strings = {"fadd32", "vec5", "f2f8", "flt64", "b32add"})
    void otherSpellingsDoNot(String name) {
        assertNull(OpcodeTable.BUILT_IN.resolve(name));
    }
}
