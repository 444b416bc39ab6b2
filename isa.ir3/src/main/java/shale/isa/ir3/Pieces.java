package shale.isa.ir3;

import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The vocabulary that the grammars of the formats are written in. */
final class Pieces {
    private static final Pattern INTEGER = Pattern.compile("-?\\d{1,10}");
    private static final Pattern REGISTER = Pattern.compile("(r\\d{1,2}|a0|p0)\\.[xyzw]");
    private static final Pattern CONSTANT = Pattern.compile("c\\d{1,3}\\.[xyzw]");

    private Pieces() {}

    /** Strings and pieces, one after another. */
    static Syntax all(Object... parts) {
        return new Syntax.Sequence(pieces(parts));
    }

    static Syntax either(Object... options) {
        return new Syntax.Alternatives(pieces(options));
    }

    static Syntax either(Stream<Syntax> options) {
        return new Syntax.Alternatives(options.toList());
    }

    private static List<Syntax> pieces(Object[] parts) {
        return Stream.of(parts)
                .map(part -> part instanceof Syntax piece ? piece : new Syntax.Fixed(part.toString(), 0, 0))
                .toList();
    }

    static Syntax is(Field field, int value) {
        return is(field, value, "");
    }

    static Syntax is(Field field, int value, String text) {
        return new Syntax.Fixed(text, field.mask(), field.place(value));
    }

    static Syntax choice(Field field, String... names) {
        return choice(field, names.length, value -> names[value]);
    }

    static Syntax choice(Field field, Enum<?>[] constants) {
        return choice(field, constants.length, value -> constants[value].name().toLowerCase(Locale.ROOT));
    }

    static Syntax choice(Field field, int count, IntFunction<String> name) {
        return either(IntStream.range(0, count).mapToObj(value -> is(field, value, name.apply(value))));
    }

    static Syntax flag(Field field, String text) {
        return choice(field, "", text);
    }

    static Syntax number(Field field) {
        return number(field, 0);
    }

    /** A field that holds a number less a bias. */
    static Syntax number(Field field, int bias) {
        return new Syntax.Spelt(
                field,
                false,
                false,
                INTEGER,
                value -> Long.toString(value + bias),
                text -> Long.parseLong(text) - bias);
    }

    static Syntax signed(Field field) {
        return new Syntax.Spelt(field, true, false, INTEGER, Long::toString, Long::parseLong);
    }

    /** Nothing for zero, otherwise a number with its sign. */
    static Syntax offset(Field field, boolean signed) {
        return either(
                is(field, 0),
                new Syntax.Spelt(
                        field,
                        signed,
                        false,
                        Pattern.compile("[-+]\\d{1,5}"),
                        value -> (value < 0 ? "" : "+") + value,
                        Long::parseLong));
    }

    /** A branch's target, named by its index. */
    static Syntax label(Field field) {
        return all("#l", new Syntax.Spelt(field, true, true, INTEGER, Long::toString, Long::parseLong));
    }

    static Syntax spelt(
            Field field, String pattern, LongFunction<@Nullable String> spell, ToLongFunction<String> read) {
        return new Syntax.Spelt(field, false, false, Pattern.compile(pattern), spell, read);
    }

    static Syntax register(Field field) {
        return new Syntax.Spelt(field, false, false, REGISTER, value -> Registers.name((int) value), Registers::number);
    }

    static Syntax constant(Field field) {
        return new Syntax.Spelt(
                field, false, false, CONSTANT, value -> Registers.constantName((int) value), Registers::number);
    }

    static Syntax type(Field field) {
        return choice(field, DataType.values());
    }

    /** The {@code h} before a register that holds the type in a field. */
    static Syntax halfFor(Field field) {
        DataType[] types = DataType.values();
        return choice(field, types.length, value -> types[value].isHalf() ? "h" : "");
    }

    static Syntax syncs(boolean withShort) {
        return all(flag(Common.SYNC_MEMORY, "(sy)"), withShort ? flag(Common.SYNC_SHORT, "(ss)") : "");
    }

    static Syntax join() {
        return flag(Common.JOIN, "(jp)");
    }

    static Syntax repeats(Field field) {
        return choice(field, 1 << field.size(), count -> count == 0 ? "" : "(rpt" + count + ")");
    }
}
