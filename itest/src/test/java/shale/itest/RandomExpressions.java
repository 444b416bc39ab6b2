package shale.itest;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.FloatMode;
import shale.ir.api.opcode.Floats;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.OperandType;
import shale.ir.api.type.BaseType;
import shale.sim.core.Buffer;

/**
 * A kernel of seeded expression trees over all sizes, with the results that the opcode table gives for each lane. Half of
 * the kernels are exact and get edge values. The others may be rearranged, so only lanes that never round are known.
 */
final class RandomExpressions {
    static final int LANES = 64;
    private static final int TREES = 8;
    private static final int DEPTH = 3;
    private static final long[] MASKS_AND_SHIFTS = {0, 1, 2, 4, 8, 16, 24, 31, 32, 0xff, 0xffff, 0xff00, 0xffffff, -1};

    /** What backends merge into neighbouring instructions. */
    private static final List<Op> FAVOURITES = List.of(
            Op.FNEG, Op.FABS, Op.FSAT, Op.FMUL, Op.FADD, Op.FSUB, Op.FMIN, Op.FMAX, Op.F2F, Op.U2F, Op.B2F, Op.BCSEL,
            Op.U2U, Op.I2I, Op.B2I, Op.IADD, Op.ISUB, Op.IMUL, Op.ISHL, Op.ISHR, Op.USHR, Op.IAND, Op.IOR, Op.IXOR,
            Op.INOT, Op.IMIN, Op.IMAX, Op.UMIN);

    /** Opcodes whose results the table leaves open in ways that it does not describe as a domain. */
    private static final Set<Op> LOOSE = Set.of(Op.F2FMP, Op.FLRP, Op.FSIGN, Op.AMUL);

    /**
     * A value in the kernel.
     *
     * @param values by lane and then by component; empty where the table does not fix it
     */
    record Node(String name, int size, boolean isFloat, List<OptionalLong> values) {}

    private final Random random;
    private final KernelText text = new KernelText();
    private final Buffer operands;
    private final boolean exact;
    private final FloatMode mode;
    private final int width;
    private final String start;
    private final List<OpcodeCase> cases;
    private final List<Node> nodes = new ArrayList<>();
    private final List<Node> roots = new ArrayList<>();
    private int words;

    RandomExpressions(long seed, Buffer operands) {
        this.operands = operands;
        random = new Random(seed * 0x9e3779b97f4a7c15L);
        exact = random.nextBoolean();
        mode = OpcodeCase.MODES.get(exact ? random.nextInt(OpcodeCase.MODES.size()) : 0);
        width = 1 + random.nextInt(2);
        start = text.sampleOf("local_invocation_id");
        cases = Stream.of(Op.values())
                .filter(opcode ->
                        opcode.isPerComponent() && opcode.semantics().errorBound() == null && !LOOSE.contains(opcode))
                .flatMap(opcode -> OpcodeCase.of(opcode, mode).stream())
                .filter(subject ->
                        subject.places().allMatch(place -> place.base() != BaseType.BOOL || subject.sizeOf(place) == 1))
                .toList();
        for (int tree = 0; tree < TREES; tree++) {
            int size = List.of(8, 16, 16, 32, 32, 32, 64).get(random.nextInt(7));
            Node root = operation(size, size > Byte.SIZE && random.nextBoolean(), DEPTH);
            text.store(text.add(start, tree * width), root.name(), size, width);
            roots.add(root);
        }
    }

    String text() {
        return text.finish(LANES, mode);
    }

    /** Describes the first result that is wrong, if any. */
    Optional<String> mistake(Buffer results) {
        for (int tree = 0; tree < TREES; tree++) {
            Node root = roots.get(tree);
            for (int index = 0; index < LANES * width; index++) {
                long actual = results.load(KernelText.offset(index / width, tree * width + index % width), Long.BYTES);
                OptionalLong expected = root.values().get(index);
                if (expected.isPresent() && !same(root, expected.getAsLong(), actual)) {
                    return Optional.of("%s is %x, not %x, in lane %d"
                            .formatted(root.name(), actual, expected.getAsLong(), index / width));
                }
            }
        }
        return Optional.empty();
    }

    private boolean same(Node root, long expected, long actual) {
        if (!root.isFloat()) {
            return expected == actual;
        }
        double zero = exact ? -0.0 : 0.0;
        return Double.compare(Floats.value(expected, root.size()) + zero, Floats.value(actual, root.size()) + zero)
                == 0;
    }

    private Node operation(int size, boolean isFloat, int depth) {
        boolean favoured = random.nextInt(3) > 0 && size > 1;
        Map<Op, List<OpcodeCase>> fitting = cases.stream()
                .filter(subject -> subject.sizeOf(subject.opcode().result()) == size
                        && (!favoured || FAVOURITES.contains(subject.opcode())))
                .filter(subject -> subject.opcode() == Op.BCSEL
                        || isFloat == (subject.opcode().result().base() == BaseType.FLOAT))
                .collect(Collectors.groupingBy(OpcodeCase::opcode, TreeMap::new, Collectors.toList()));
        OpcodeCase subject = pick(pick(List.copyOf(fitting.values())));
        List<Node> sources = new ArrayList<>();
        for (int index = 0; index < subject.operandCount(); index++) {
            OperandType place = subject.opcode().operand(index);
            sources.add(operand(
                    subject, place, place.base() == BaseType.FLOAT || (place.base() == null && isFloat), depth - 1));
        }
        String names = sources.stream().map(Node::name).collect(Collectors.joining(", "));
        String name = text.emit(size, width, (exact ? "exact " : "") + subject.opcode() + " " + names);
        return node(name, size, isFloat, index -> evaluate(subject, sources, index));
    }

    private static OptionalLong evaluate(OpcodeCase subject, List<Node> sources, int index) {
        if (sources.stream().anyMatch(source -> source.values().get(index).isEmpty())) {
            return OptionalLong.empty();
        }
        long[][] bits = sources.stream()
                .map(source -> new long[] {source.values().get(index).getAsLong()})
                .toArray(long[][]::new);
        return subject.isDefined(bits) ? OptionalLong.of(subject.expected(bits)[0]) : OptionalLong.empty();
    }

    private Node operand(OpcodeCase user, OperandType place, boolean isFloat, int depth) {
        int size = user.sizeOf(place);
        List<Node> earlier = nodes.stream()
                .filter(node -> node.size() == size && node.isFloat() == isFloat)
                .toList();
        int choice = random.nextInt(10);
        if (choice == 0 && !earlier.isEmpty()) {
            return pick(earlier);
        }
        if (choice > 3 && depth > 0) {
            return operation(size, isFloat, depth);
        }
        boolean constant = choice % 3 == 1 || words + width > KernelText.STRIDE;
        boolean uniform = constant || random.nextInt(3) == 0;
        long[] values = new long[LANES * width];
        Arrays.setAll(
                values,
                index -> uniform && index >= width ? values[index % width] : value(user, place, isFloat, constant));
        List<String> components = new ArrayList<>();
        for (int component = 0; component < width; component++) {
            components.add(
                    constant ? KernelText.literal(values[component], size) : input(values, component, size, uniform));
        }
        return node(text.vector(components, size), size, isFloat, index -> OptionalLong.of(values[index]));
    }

    private String input(long[] values, int component, int size, boolean uniform) {
        int word = words++;
        for (int lane = 0; lane < LANES; lane++) {
            KernelText.put(operands, KernelText.offset(lane, word), values[lane * width + component], size);
        }
        return text.load(uniform ? word + ":32" : text.add(start, word), size, size == 1);
    }

    private long value(OpcodeCase user, OperandType place, boolean isFloat, boolean constant) {
        int size = user.sizeOf(place);
        if (isFloat && (!exact || (constant && random.nextBoolean()))) {
            return Floats.bits((random.nextInt(17) - 8) / 2.0, size);
        }
        boolean plain = !isFloat && constant && random.nextInt(4) > 0;
        long bits = plain
                ? MASKS_AND_SHIFTS[random.nextInt(MASKS_AND_SHIFTS.length)]
                : user.edge(isFloat ? OperandType.FLOAT.fixed(size) : place, random);
        return Bits.truncate(bits, size);
    }

    private Node node(String name, int size, boolean isFloat, IntFunction<OptionalLong> values) {
        Node node = new Node(
                name,
                size,
                isFloat,
                IntStream.range(0, LANES * width)
                        .mapToObj(values)
                        .map(value -> isFloat && value.isPresent() && !isFixed(value.getAsLong(), size)
                                ? OptionalLong.empty()
                                : value)
                        .toList());
        nodes.add(node);
        return node;
    }

    private boolean isFixed(long bits, int size) {
        double value = Floats.value(bits, size);
        return exact
                ? mode.denormals() || !Floats.isDenormal(bits, size)
                : Math.abs(value) <= 32 && value * 16 == Math.rint(value * 16);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
