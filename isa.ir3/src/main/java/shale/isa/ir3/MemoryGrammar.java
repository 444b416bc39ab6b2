package shale.isa.ir3;

import static shale.isa.ir3.Pieces.all;
import static shale.isa.ir3.Pieces.choice;
import static shale.isa.ir3.Pieces.either;
import static shale.isa.ir3.Pieces.flag;
import static shale.isa.ir3.Pieces.is;
import static shale.isa.ir3.Pieces.number;
import static shale.isa.ir3.Pieces.offset;
import static shale.isa.ir3.Pieces.register;

/** The syntax of categories 6 and 7. */
final class MemoryGrammar {
    private static final Syntax TYPE = all(".", Pieces.type(Memory.TYPE));
    private static final Syntax HALF = Pieces.halfFor(Memory.TYPE);
    private static final Syntax DESTINATION = register(Common.DESTINATION);
    private static final Syntax COUNT = all(", ", number(Memory.COUNT));
    private static final Syntax LOAD_ADDRESS = register(Memory.LOAD_ADDRESS);
    private static final Syntax STORE_ADDRESS = register(Memory.STORE_ADDRESS);
    private static final Syntax DATA = register(Memory.STORE_DATA);
    private static final Syntax OPERAND = register(Memory.OPERAND);
    private static final Syntax SHAPE = all(
            choice(Memory.TYPED, ".untyped.", ".typed."),
            number(Memory.DIMENSIONS, 1),
            "d",
            TYPE,
            ".",
            number(Memory.COMPONENTS, 1));
    private static final Syntax MODE = all(
            ".",
            choice(Memory.MODE, Memory.Mode.values()),
            either(is(Memory.BINDLESS, 0), all(is(Memory.BINDLESS, 1, ".base"), number(Memory.BASE))),
            " ");
    private static final Syntax DESCRIPTOR =
            all(", ", either(all(is(Memory.MODE, 0), number(Memory.DESCRIPTOR)), register(Memory.DESCRIPTOR)));
    private static final Syntax UNIFORM =
            all(", ", either(all(is(Memory.IMMEDIATE_OPERAND, 1), number(Memory.OPERAND)), OPERAND), DESCRIPTOR);

    private MemoryGrammar() {}

    static Syntax of(Ir3Op op) {
        return all(
                Pieces.syncs(op.format() == Format.BARRIER),
                Pieces.join(),
                op == Ir3Op.LDC_K ? "ldc" : op.mnemonic(),
                rest(op));
    }

    private static Syntax rest(Ir3Op op) {
        String space = op == Ir3Op.LDP || op == Ir3Op.STP ? "p[" : "l[";
        Syntax loadOffset = offset(Memory.LOAD_OFFSET, true);
        Syntax storeOffset = offset(Memory.STORE_OFFSET, true);
        return switch (op.format()) {
            case LOAD_GLOBAL -> all(TYPE, " ", HALF, DESTINATION, ", g[", LOAD_ADDRESS, loadOffset, "]", COUNT);
            case LOAD_GLOBAL_INDEXED ->
                all(TYPE, " ", HALF, DESTINATION, ", g[", LOAD_ADDRESS, indexed(Memory.LOAD_INDEX), COUNT);
            case STORE_GLOBAL -> all(TYPE, " g[", STORE_ADDRESS, storeOffset, "], ", HALF, DATA, COUNT);
            case STORE_GLOBAL_INDEXED ->
                all(TYPE, " g[", STORE_ADDRESS, indexed(Common.DESTINATION), ", ", HALF, DATA, COUNT);
            case LOAD -> all(TYPE, " ", DESTINATION, ", ", space, LOAD_ADDRESS, loadOffset, "]", COUNT);
            case STORE -> all(TYPE, " ", space, STORE_ADDRESS, storeOffset, "], ", DATA, COUNT);
            case LOAD_FLAT -> all(TYPE, " ", DESTINATION, ", l[", number(Memory.LOAD_OFFSET), "]", COUNT);
            case STORE_CONSTANT ->
                all(
                        TYPE,
                        " c[",
                        either(
                                all(is(Memory.CONSTANT_FROM_A1, 1, "a1.x"), offset(Memory.CONSTANT, false)),
                                number(Memory.CONSTANT)),
                        "], ",
                        DATA,
                        COUNT);
            case LOCAL_ATOMIC -> all(SHAPE, ".l ", DESTINATION, ", l[", LOAD_ADDRESS, "], ", OPERAND);
            case GLOBAL_ATOMIC -> all(SHAPE, ".g ", DESTINATION, ", ", LOAD_ADDRESS, ", ", OPERAND);
            case LOAD_UNIFORM ->
                all(
                        ".offset",
                        number(Memory.DIMENSIONS),
                        ".",
                        number(Memory.COMPONENTS, 1),
                        MODE,
                        DESTINATION,
                        UNIFORM);
            case UPLOAD_UNIFORM -> all(".", number(Memory.UPLOAD_SIZE, 1), ".k", MODE, "c[a1.x]", UNIFORM);
            case DESCRIPTOR_ACCESS -> all(SHAPE, MODE, HALF, DESTINATION, ", ", OPERAND, DESCRIPTOR);
            case DESCRIPTOR_QUERY -> all(SHAPE, MODE, DESTINATION, DESCRIPTOR);
            case IDENTIFIER -> all(TYPE, " ", DESTINATION);
            default ->
                all(
                        flag(Memory.GLOBAL, ".g"),
                        flag(Memory.LOCAL, ".l"),
                        flag(Memory.READS, ".r"),
                        flag(Memory.WRITES, ".w"));
        };
    }

    private static Syntax indexed(Field index) {
        return all("+(", register(index), ")<<2]");
    }
}
