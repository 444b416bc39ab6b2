package shale.itest.gcn;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import shale.ir.api.opcode.Floats;

/**
 * IR that stores random expression trees, shaped like those that selection combines: bit fields, extensions, shifts
 * under sums, products under sums and clamps, and halves side by side. Floats stay small enough to be exact.
 */
final class CombinableTrees {
    static final int TREES = 40;

    private static final int[] SIZES = {8, 16, 32, 32, 32, 64};
    private static final long[] NUMBERS = {0, 1, 3, 5, 15, 0x7f, 0x80, 0xf0, 0xff, 0x101, 0xffff, 0xffffff, -1, -8, 1000
    };
    private static final int[] COUNTS = {0, 1, 2, 4, 7, 8, 15, 16, 24, 31, 33};
    private static final String[] BINARY = "iadd iadd isub imul iand iand ior ior ixor imin imax umin umax".split(" ");
    private static final String[] PACKED = "iadd isub imul imin imax umin umax fadd fsub fmul fmin fmax".split(" ");

    private final Random random;
    private final StringBuilder text = new StringBuilder();
    private final List<String> words = new ArrayList<>();
    private int names;

    private CombinableTrees(long seed) {
        random = new Random(seed);
    }

    static String of(long seed) {
        CombinableTrees program = new CombinableTrees(seed);
        program.body();
        return Kernels.ir(program.text.toString());
    }

    private void body() {
        String offset = define(32, "ishl %lane, 2");
        for (int i = 0; i < 6; i++) {
            String address = i < 4 ? define(32, "iadd " + offset + ", " + 256 * i) : Integer.toString(4 * i);
            words.add(define(32, "load_buffer resource=%input address=" + address + " access=unchanging align_mul=4"));
        }
        for (int tree = 0; tree < TREES; tree++) {
            String address = define(32, "iadd " + offset + ", " + 256 * tree);
            String data = integer(32, 4);
            text.append("store_buffer resource=%output address=" + address + " data=" + data + " align_mul=4\n");
        }
    }

    private String define(int size, String instruction) {
        text.append("%" + names + ":" + size + " = " + instruction + "\n");
        return "%" + names++;
    }

    private String apply(int size, String opcode, String... operands) {
        return define(size, opcode + " " + String.join(", ", operands));
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private String word() {
        return words.get(random.nextInt(words.size()));
    }

    private String integerOrConstant(int size, int depth) {
        long bits = NUMBERS[random.nextInt(NUMBERS.length)] & (-1L >>> (64 - size));
        return random.nextInt(3) == 0 ? "0x" + Long.toHexString(bits) + ":" + size : integer(size, depth);
    }

    private String integer(int size, int depth) {
        if (depth == 0) {
            return size == 64 ? apply(64, "pack_64_2x32_split", word(), word()) : apply(size, "u2u" + size, word());
        }
        int below = depth - 1;
        int other = SIZES[random.nextInt(SIZES.length)];
        return switch (random.nextInt(12)) {
            case 0, 1 -> apply(size, pick("i2i", "u2u") + size, integer(other, below));
            case 2, 3 -> {
                String count = random.nextInt(4) == 0 ? word() : "" + COUNTS[random.nextInt(COUNTS.length)];
                yield apply(size, pick("ishl", "ishr", "ushr"), integer(size, below), count);
            }
            case 4 ->
                apply(size, "bcsel", condition(below), integerOrConstant(size, below), integerOrConstant(size, below));
            case 5 -> size == 32 ? special(below) : apply(size, pick("inot", "ineg"), integer(size, below));
            case 6 -> size == 32 ? asInteger(16 << random.nextInt(3)) : apply(size, "b2i" + size, condition(below));
            default -> apply(size, pick(BINARY), integer(size, below), integerOrConstant(size, below));
        };
    }

    private String special(int depth) {
        return switch (random.nextInt(5)) {
            case 0 ->
                apply(32, pick("ubfe", "ibfe"), integer(32, depth), pick("0", "4", "8", "16"), pick("1", "8", "16"));
            case 1 -> apply(32, pick("imul24", "umul24"), integer(32, depth), integerOrConstant(32, depth));
            case 2 -> apply(32, "pack_32_2x16_split", integerOrConstant(16, depth), integer(16, depth));
            case 3 -> apply(32, "unpack_64_2x32_split_y", integer(64, depth));
            default -> packed();
        };
    }

    /** The same operation on both halves of two words. The masks leave finite halves of one sign. */
    private String packed() {
        String opcode = pick(PACKED);
        String a = apply(32, "iand", word(), "0x47ff47ff");
        String b = apply(32, "iand", word(), "0x47ff47ff");
        String[] halves = new String[2];
        for (int i = 0; i < halves.length; i++) {
            String second = random.nextInt(4) == 0 ? "0x3e00:16" : half(b);
            halves[i] = apply(16, "exact " + opcode, half(a), second);
        }
        return apply(32, "pack_32_2x16_split", halves);
    }

    private String half(String word) {
        return apply(16, "unpack_32_2x16_split_" + pick("x", "y"), word);
    }

    private String condition(int depth) {
        int size = SIZES[random.nextInt(SIZES.length)];
        int below = Math.max(depth - 1, 0);
        return switch (depth == 0 ? 5 : random.nextInt(7)) {
            case 0 -> apply(1, "inot", condition(below));
            case 1, 2 -> apply(1, pick("iand", "ior", "ixor", "ieq"), condition(below), condition(below));
            case 3 -> apply(1, pick("flt", "fge", "feq", "fne"), real(32, below), real(32, below));
            case 4 -> apply(1, "bcsel", condition(below), condition(below), condition(below));
            default ->
                apply(
                        1,
                        pick("ilt", "ige", "ult", "uge", "ieq", "ine"),
                        integer(size, below),
                        integerOrConstant(size, below));
        };
    }

    private String asInteger(int size) {
        return apply(32, "f2i32", apply(size, "fmul", real(size, 3), constant(8, size)));
    }

    private String real(int size, int depth) {
        if (depth == 0) {
            return apply(size, "i2f" + size, apply(32, "ibfe", word(), "" + random.nextInt(29), "3"));
        }
        String first = real(size, depth - 1);
        double[] factors = {0.5, 2, 4, 3, -3, -1};
        String constant = constant(factors[random.nextInt(factors.length)], size);
        return switch (random.nextInt(6)) {
            case 0 -> apply(size, pick("fneg", "fneg", "fabs", "fsat"), first);
            case 1, 2 -> apply(size, "fmul", first, random.nextBoolean() ? constant : real(size, 0));
            case 3 -> apply(size, pick("fmin", "fmax"), first, random.nextBoolean() ? constant : real(size, depth - 1));
            default ->
                apply(size, pick("fadd", "fsub"), random.nextInt(3) == 0 ? constant : real(size, depth - 1), first);
        };
    }

    private static String constant(double value, int size) {
        return "0x" + Long.toHexString(Floats.bits(value, size)) + ":" + size;
    }
}
