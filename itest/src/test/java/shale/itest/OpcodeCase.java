package shale.itest;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import shale.ir.api.opcode.Arithmetic;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.FloatMode;
import shale.ir.api.opcode.FloatModes;
import shale.ir.api.opcode.Floats;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.OperandType;
import shale.ir.api.opcode.Rounding;
import shale.ir.api.type.BaseType;

/**
 * One opcode with a choice of sizes and a float mode, its edge values, and what counts as a right result.
 *
 * @param size the size of the tied places
 * @param freeSize the size of the free place
 * @param anyWidth the width of the places that may have any
 */
record OpcodeCase(Op opcode, int size, int freeSize, int anyWidth, FloatMode mode) {
    private static final List<Integer> SIZES = List.of(1, 8, 16, 32, 64);
    static final List<FloatMode> MODES = List.of(
            FloatMode.DEFAULT,
            new FloatMode(Rounding.NEAREST_EVEN, true, true),
            new FloatMode(Rounding.TOWARD_ZERO, true, true));
    private static final double[] ORDINARY = {
        0, 0.5, 1, 1.5, 2, 2.5, 3, 4, 0.1, 127, 128, 255, 256, 32767, 65504, 65520, 0x1p24, 0x1p31, 0x1p32, 0x1p52,
        0x1p63
    };

    static List<OpcodeCase> of(Op opcode) {
        boolean floats = placesOf(opcode).anyMatch(place -> place.base() == BaseType.FLOAT);
        return MODES.stream()
                .limit(floats ? MODES.size() : 1)
                .flatMap(mode -> of(opcode, mode).stream())
                .toList();
    }

    private static Stream<OperandType> placesOf(Op opcode) {
        return Stream.concat(opcode.semantics().operands().stream(), Stream.of(opcode.result()));
    }

    Stream<OperandType> places() {
        return placesOf(opcode);
    }

    static List<OpcodeCase> of(Op opcode, FloatMode mode) {
        List<OpcodeCase> cases = new ArrayList<>();
        List<OperandType> places = placesOf(opcode).toList();
        List<Integer> widths = places.stream().anyMatch(place -> place.width() == OperandType.ANY_WIDTH)
                ? List.of(2, 3, 4, 8, 16)
                : List.of(1);
        for (int size : sizes(places, OperandType::tied)) {
            for (int freeSize : sizes(places, OperandType::isFree)) {
                for (int width : widths) {
                    cases.add(new OpcodeCase(opcode, size, freeSize, width, mode));
                }
            }
        }
        return cases;
    }

    private static List<Integer> sizes(List<OperandType> places, Predicate<OperandType> kind) {
        return places.stream()
                .filter(kind)
                .findFirst()
                .map(place -> SIZES.stream().filter(place::allows).toList())
                .orElse(List.of(0));
    }

    /** No shading language has these, and a backend may refuse them. */
    boolean isDoubleTranscendental() {
        return size == Long.SIZE
                && Set.of(Op.FEXP2, Op.FLOG2, Op.FPOW, Op.FSIN, Op.FCOS).contains(opcode);
    }

    int operandCount() {
        return opcode == Op.VEC ? anyWidth : opcode.semantics().operands().size();
    }

    int sizeOf(OperandType place) {
        return place.tied() ? size : place.isFixed() ? place.sizes() : freeSize;
    }

    int widthOf(OperandType place) {
        return place.width() == OperandType.ANY_WIDTH ? anyWidth : Math.max(place.width(), 1);
    }

    /** The components of each operand. They are often equal or next to each other, which comparisons need. */
    long[][] sample(Random random) {
        long[][] operands = new long[operandCount()][];
        boolean close = random.nextInt(4) == 0;
        for (int index = 0; index < operands.length; index++) {
            OperandType place = opcode.operand(index);
            operands[index] = new long[widthOf(place)];
            for (int component = 0; component < operands[index].length; component++) {
                long bits = close && index > 0 && place.equals(opcode.operand(0))
                        ? operands[0][component] + (random.nextInt(3 * anyWidth) == 0 ? 1 : 0)
                        : edge(place, random);
                operands[index][component] = Bits.truncate(bits, sizeOf(place));
            }
        }
        return operands;
    }

    long edge(OperandType place, Random random) {
        int bits = sizeOf(place);
        if (place.base() == BaseType.BOOL) {
            return -random.nextInt(2);
        }
        long nudge = random.nextInt(3) == 0 ? random.nextInt(3) - 1 : 0;
        if (place.base() == BaseType.FLOAT) {
            return (opcode == Op.CUBE_FACE_COORD ? moderate(bits, random) : floatEdge(bits, random) + nudge)
                    ^ (random.nextBoolean() ? Bits.signBit(bits) : 0);
        }
        return nudge
                + switch (random.nextInt(6)) {
                    case 0 -> random.nextInt(3) - 1;
                    case 1 -> random.nextInt(size + 2);
                    case 2 -> Bits.signBit(bits);
                    case 3 -> (random.nextBoolean() ? 1L : -1L) << random.nextInt(bits);
                    default -> random.nextLong() >> random.nextInt(Long.SIZE);
                };
    }

    private static long floatEdge(int bits, Random random) {
        long infinity = Floats.bits(Double.POSITIVE_INFINITY, bits);
        long smallestNormal = 1L << Floats.fractionBits(bits);
        long[] extremes = {
            0, 1, smallestNormal / 2, smallestNormal, infinity - 1, infinity, Floats.bits(Double.NaN, bits)
        };
        return switch (random.nextInt(5)) {
            case 0 -> extremes[random.nextInt(extremes.length)];
            case 1 -> Floats.bits(ORDINARY[random.nextInt(ORDINARY.length)], bits);
            case 2 -> random.nextLong();
            default -> moderate(bits, random);
        };
    }

    private static long moderate(int bits, Random random) {
        return Floats.bits(Math.scalb(random.nextDouble(), random.nextInt(16) - 6), bits);
    }

    long[] expected(long[][] operands) {
        return opcode.evaluate(arithmetic(), operands);
    }

    /** Whether a component of the result is the table's, or differs only where and as far as the table allows. */
    boolean accepts(long[][] operands, long expected, long actual) {
        if (expected == actual || !isDefined(operands) || mayFlush(operands, expected)) {
            return true;
        }
        if (opcode.result().base() != BaseType.FLOAT) {
            return false;
        }
        double wanted = Floats.value(expected, sizeOf(opcode.result()));
        double got = Floats.value(actual, sizeOf(opcode.result()));
        double allowed = opcode.allowedError(arithmetic(), expected, first(operands, 0), first(operands, 1));
        if (Double.isNaN(wanted) || Double.isNaN(got)) {
            return Double.isNaN(wanted) && Double.isNaN(got);
        }
        return (opcode == Op.FSIGN && wanted == got)
                || (allowed > 0 && Math.abs(finite(wanted) - finite(got)) <= allowed);
    }

    boolean isDefined(long[][] operands) {
        return opcode.isDefined(
                arithmetic(), first(operands, 0), first(operands, 1), first(operands, 2), first(operands, 3));
    }

    private static long first(long[][] operands, int index) {
        return index < operands.length ? operands[index][0] : 0;
    }

    /** An approximate result may overflow on one side only. */
    private double finite(double value) {
        int bits = sizeOf(opcode.result());
        double largest = Floats.value(Floats.bits(Double.POSITIVE_INFINITY, bits) - 1, bits);
        return Math.max(Math.min(value, largest), -largest);
    }

    private boolean mayFlush(long[][] operands, long expected) {
        return !mode.denormals()
                && (isDenormal(opcode.result(), expected)
                        || hasTinyProduct(operands)
                        || IntStream.range(0, operands.length)
                                .anyMatch(index -> Arrays.stream(operands[index])
                                        .anyMatch(bits -> isDenormal(opcode.operand(index), bits))));
    }

    /** A dot product's terms may be flushed too. */
    private boolean hasTinyProduct(long[][] operands) {
        return (opcode == Op.FDOT || opcode == Op.FDPH)
                && IntStream.range(0, operands[0].length)
                        .mapToDouble(i -> Floats.value(operands[0][i], size) * Floats.value(operands[1][i], size))
                        .anyMatch(product -> Floats.isDenormal(Floats.bits(product, size), size));
    }

    private boolean isDenormal(OperandType place, long bits) {
        return place.base() == BaseType.FLOAT && Floats.isDenormal(bits, sizeOf(place));
    }

    private Arithmetic arithmetic() {
        return new Arithmetic(
                sizeOf(opcode.operand(opcode.sizingOperand())),
                sizeOf(opcode.result()),
                new FloatModes(mode, mode, mode));
    }

    @Override
    public String toString() {
        return opcode + "@" + size + (freeSize == 0 ? "" : "," + freeSize) + (anyWidth == 1 ? "" : "x" + anyWidth)
                + (mode.denormals() ? " " + mode.rounding() : "");
    }
}
