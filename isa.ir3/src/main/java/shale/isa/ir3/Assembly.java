package shale.isa.ir3;

import static shale.isa.ir3.Pieces.all;
import static shale.isa.ir3.Pieces.choice;
import static shale.isa.ir3.Pieces.flag;

import java.util.EnumMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns instructions into Mesa's syntax and back. A branch names its target by index, as in {@code #l12}. */
public final class Assembly {
    private final Map<Ir3Op, Syntax> grammars = new EnumMap<>(Ir3Op.class);

    /**
     * The text of the instruction at an index of its program.
     *
     * @throws IllegalArgumentException if the word is no known instruction
     */
    public String disassemble(long word, int index) {
        String text = print(word, index);
        if (text == null) {
            throw new IllegalArgumentException(
                    "unknown instruction " + HexFormat.of().toHexDigits(word));
        }
        return text;
    }

    /**
     * The word for one line, which must be spelt as {@link #disassemble} would spell it.
     *
     * @throws IllegalArgumentException if the line is no known instruction
     */
    public long assemble(String line, int index) {
        String text = line.strip();
        return Stream.of(Ir3Op.values())
                .filter(op -> op == Ir3Op.MOV || text.contains(op == Ir3Op.LDC_K ? "ldc" : op.mnemonic()))
                .flatMap(op -> grammar(op)
                        .parse(new Syntax.Parse(
                                text, index, 0, op.bits(), op.format().mask())))
                .filter(parse -> parse.at() == text.length() && text.equals(print(parse.word(), index)))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("unknown instruction '" + text + "'"))
                .word();
    }

    /** The index that a word can branch to, if it is a branch. */
    public static OptionalInt target(long word, int index) {
        Ir3Op op = Common.CATEGORY.get(word) == 0 ? Ir3Op.of(word) : null;
        return op == null || op.format() == Format.PLAIN || op.format() == Format.PREDICATED
                ? OptionalInt.empty()
                : OptionalInt.of(index + Flow.OFFSET.getSigned(word));
    }

    private @Nullable String print(long word, int index) {
        Ir3Op op = Ir3Op.of(word);
        StringBuilder text = new StringBuilder();
        return op != null && grammar(op).print(word, index, text) ? text.toString() : null;
    }

    private Syntax grammar(Ir3Op op) {
        return grammars.computeIfAbsent(op, unseen -> switch (op.format().category()) {
            case 0 -> ofFlow(op);
            case 1 -> ArithmeticGrammar.ofMove(op);
            case 2, 3, 4 -> ArithmeticGrammar.ofArithmetic(op);
            case 5 -> TextureGrammar.of(op);
            default -> MemoryGrammar.of(op);
        });
    }

    private static Syntax ofFlow(Ir3Op op) {
        Syntax first = predicate(Flow.INVERT, Flow.PREDICATE);
        Syntax target = all(" ", Pieces.label(Flow.OFFSET));
        Syntax name = all(
                Pieces.syncs(true),
                flag(Flow.END_HELPERS, "(eq)"),
                Pieces.join(),
                Pieces.repeats(Flow.REPEAT),
                op.mnemonic());
        return switch (op.format()) {
            case PREDICATED -> all(name, first);
            case JUMP -> all(name, target);
            case CLUSTER_JUMP -> all(name, ".w", choice(Flow.CLUSTER, 7, size -> Integer.toString(2 << size)), target);
            case BRANCH -> all(name, first, ",", target);
            case DOUBLE_BRANCH ->
                all(name, first, ",", predicate(Flow.SECOND_INVERT, Flow.SECOND_PREDICATE), ",", target);
            default -> name;
        };
    }

    private static Syntax predicate(Field invert, Field component) {
        return all(" ", flag(invert, "!"), choice(component, 4, index -> Registers.name(Registers.P0 + index)));
    }
}
