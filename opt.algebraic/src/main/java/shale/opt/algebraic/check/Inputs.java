package shale.opt.algebraic.check;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Floats;
import shale.ir.api.type.BaseType;
import shale.opt.algebraic.syntax.Rule;
import shale.opt.algebraic.syntax.Term;

/** Chooses values for the variables of an instance: all of them where they are few, else edges and then random ones. */
final class Inputs {
    private static final int EXHAUSTIVE_BITS = 16;
    private static final int MAX_EDGE_COMBINATIONS = 20_000;
    private static final int RANDOM_SAMPLES = 3_000;

    /**
     * One component of one variable.
     *
     * @param type how the rule reads it, or null if it only moves or compares its bits
     */
    private record Slot(
            long[] components,
            int index,
            int size,
            @Nullable BaseType type,
            long[] edges) {
        int bits() {
            return type == BaseType.BOOL ? 1 : size;
        }

        void set(long bits) {
            components[index] = type == BaseType.BOOL ? -(bits & 1) & Bits.mask(size) : Bits.truncate(bits, size);
        }
    }

    private final List<Slot> slots = new ArrayList<>();
    private final SplittableRandom random = new SplittableRandom(1);
    private final boolean ordinary;
    private final boolean exhaustive;
    private final int systematicCount;

    /** With {@code ordinary}, floats are of moderate magnitude or zero. */
    Inputs(Instance instance, Evaluator evaluator, boolean ordinary) {
        this.ordinary = ordinary;
        for (Term term : instance.rule().terms()) {
            if (term instanceof Term.Variable variable) {
                int size = instance.size(term);
                BaseType type = size == 1 ? BaseType.BOOL : typeOf(variable, instance.rule());
                type = type == null && ordinary && size >= 16 ? BaseType.FLOAT : type;
                long[] edges = edges(instance, size, type);
                for (int i = 0; i < instance.width(term); i++) {
                    slots.add(new Slot(evaluator.value(term), i, size, type, edges));
                }
            }
        }
        int bits = slots.stream().mapToInt(Slot::bits).sum();
        double combinations =
                slots.stream().mapToDouble(slot -> slot.edges().length).reduce(1, (a, b) -> a * b);
        exhaustive = bits <= EXHAUSTIVE_BITS && !ordinary;
        systematicCount = exhaustive ? 1 << bits : combinations <= MAX_EDGE_COMBINATIONS ? (int) combinations : 0;
    }

    int count() {
        return exhaustive
                ? systematicCount
                : RANDOM_SAMPLES + (systematicCount > 0 ? systematicCount : MAX_EDGE_COMBINATIONS / 2);
    }

    boolean isExhaustive() {
        return exhaustive;
    }

    /** Writes the inputs of a sample. Past {@link #count} they are all random. */
    void write(int sample) {
        int rest = sample;
        for (Slot slot : slots) {
            if (sample >= systematicCount) {
                slot.set(sample < count() - RANDOM_SAMPLES ? pick(slot.edges()) : draw(slot));
            } else if (exhaustive) {
                slot.set(rest);
                rest >>>= slot.bits();
            } else {
                slot.set(slot.edges()[rest % slot.edges().length]);
                rest /= slot.edges().length;
            }
        }
    }

    private long pick(long[] choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** Conditions often relate two variables or ask for a mask, which uniformly random bits would never satisfy. */
    private long draw(Slot slot) {
        int size = slot.size();
        Slot other = slots.get(random.nextInt(slots.size()));
        long related = other.size() == size && other.type() == slot.type() ? other.components()[other.index()] : 0;
        int choice = random.nextInt(16);
        if (choice < 3) {
            return choice == 0 ? related : pick(slot.edges());
        }
        if (slot.type() == BaseType.FLOAT && (ordinary || choice < 11)) {
            double magnitude = choice < 6 ? random.nextInt(17) / 2.0 : Math.pow(2, random.nextDouble(-3, 3));
            double scale = !ordinary && choice > 8 ? Math.scalb(1.0, random.nextInt(-size, size)) : 1;
            return Floats.bits((random.nextInt(3) == 0 ? -magnitude : magnitude) * scale, size);
        }
        long bit = 1L << random.nextInt(size);
        return switch (choice) {
            case 3, 4 -> random.nextInt(size + 2);
            case 5 -> bit;
            case 6 -> bit - 1;
            case 7 -> random.nextBoolean() ? -bit : bit + 1;
            case 8 -> random.nextLong() & (bit - 1);
            case 9 -> random.nextLong() | -bit;
            case 10 -> random.nextLong() & -bit;
            case 11 -> random.nextBoolean() ? -related : related + random.nextInt(-1, 2);
            case 12 -> ~related & (random.nextBoolean() ? -1 : random.nextLong());
            default -> random.nextLong();
        };
    }

    private long[] edges(Instance instance, int size, @Nullable BaseType type) {
        if (type == BaseType.BOOL) {
            return new long[] {0, 1};
        }
        boolean real = type == BaseType.FLOAT;
        LongStream.Builder edges = LongStream.builder();
        (real ? floatEdges(size) : integerEdges(size)).forEach(edges);
        for (Term term : instance.rule().terms()) {
            if (term instanceof Term.Literal literal && instance.size(term) == size) {
                long bits = literal.bits(size);
                if (!(real && ordinary)) {
                    edges.add(bits).add(bits - 1).add(bits + 1);
                } else if (literal.real() && Double.isFinite(Floats.value(bits, size))) {
                    edges.add(bits);
                }
            }
        }
        return edges.build().map(bits -> Bits.truncate(bits, size)).distinct().toArray();
    }

    private LongStream floatEdges(int size) {
        LongStream usual = DoubleStream.of(0, 1, 0.5, 2, 1.5, 0.3).mapToLong(value -> Floats.bits(value, size));
        long infinity = Floats.bits(Double.POSITIVE_INFINITY, size);
        long one = Floats.bits(1, size);
        long normal = 1L << Floats.fractionBits(size);
        long whole = Floats.bits((double) normal, size);
        LongStream extreme = LongStream.of(
                infinity, Floats.bits(Double.NaN, size), infinity - 1, 1, normal, one - 1, whole - 1, whole + 1);
        return (ordinary ? usual : LongStream.concat(usual, extreme))
                .flatMap(bits -> LongStream.of(bits, bits | Bits.signBit(size)));
    }

    private static LongStream integerEdges(int size) {
        long sign = Bits.signBit(size);
        long half = 1L << (size / 2);
        return LongStream.of(
                0,
                1,
                -1,
                2,
                -2,
                3,
                8,
                size - 1L,
                size,
                255,
                half - 1,
                half,
                half / 2,
                sign,
                sign - 1,
                sign + 1,
                1 << 23,
                1 << 24,
                0x5555555555555555L);
    }

    private static @Nullable BaseType typeOf(Term.Variable variable, Rule rule) {
        BaseType type = variable.type();
        for (Term term : rule.terms()) {
            for (int i = 0;
                    term instanceof Term.Apply apply && i < apply.operands().size();
                    i++) {
                Term operand = apply.operands().get(i);
                BaseType place = apply.opcode().operand(i).base();
                boolean mentions = (operand instanceof Term.Reference reference ? reference.target() : operand).id()
                        == variable.id();
                // Only the pattern can vouch that a value is a boolean.
                if (mentions && type == null && (place != BaseType.BOOL || term.id() < rule.patternLength())) {
                    type = place;
                }
            }
        }
        return type;
    }
}
