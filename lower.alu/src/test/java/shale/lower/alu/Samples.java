package shale.lower.alu;

import java.util.SplittableRandom;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Floats;
import shale.ir.api.type.BaseType;

/** Seeded operands, most of them at or beside an edge. */
final class Samples {
    private static final double[] SPECIAL = {
        0, 0.5, 1, 1.5, 2.5, 65504, 65520, 0x1p31, 0x1p32, 0x1p63, Double.POSITIVE_INFINITY, Double.NaN
    };

    private final SplittableRandom random = new SplittableRandom(1);

    long next(BaseType type, int size) {
        if (type == BaseType.BOOL || size == 1) {
            return random.nextBoolean() ? Bits.mask(size) : 0;
        }
        return Bits.truncate(type == BaseType.FLOAT ? real(size) : integer(size), size);
    }

    /** A float whose square and reciprocal are far from overflow. */
    long moderate(int size) {
        return Floats.bits(random.nextInt(1, 9) * (random.nextBoolean() ? 0.37 : -0.37), size);
    }

    private long integer(int size) {
        long bit = 1L << random.nextInt(size);
        return switch (random.nextInt(8)) {
            case 0 -> random.nextInt(size + 2);
            case 1 -> random.nextInt(-3, 4);
            case 2 -> bit + random.nextInt(-1, 2);
            case 3 -> -bit + random.nextInt(-1, 2);
            // A tie for a conversion to float, or one beside it.
            case 4 -> bit + (bit >>> 24) * random.nextInt(4) + random.nextInt(-1, 2);
            case 5 -> random.nextLong() & (bit - 1);
            case 6 -> Bits.signBit(size) + random.nextInt(-2, 3);
            default -> random.nextLong();
        };
    }

    private long real(int size) {
        long sign = random.nextBoolean() ? Bits.signBit(size) : 0;
        return switch (random.nextInt(8)) {
            case 0 -> sign | Floats.bits(SPECIAL[random.nextInt(SPECIAL.length)], size);
            case 1 -> (sign | Floats.bits(SPECIAL[random.nextInt(SPECIAL.length)], size)) + random.nextInt(-1, 2);
            case 2 -> sign | random.nextLong() >>> random.nextInt(63 - Floats.fractionBits(size), 64);
            case 3 -> sign | Floats.bits(Math.scalb(random.nextDouble(), random.nextInt(-26, 66)), size);
            case 4 -> sign | Floats.bits(random.nextInt(64) / 4.0, size);
            case 5 -> sign | (Floats.bits(tie(random.nextBoolean() ? 16 : 32), size) + random.nextInt(-1, 2));
            default -> random.nextLong();
        };
    }

    /** Halfway between two floats of a size. */
    private double tie(int size) {
        long bits = random.nextLong(Floats.bits(Double.POSITIVE_INFINITY, size) - 1);
        return (Floats.value(bits, size) + Floats.value(bits + 1, size)) / 2;
    }
}
