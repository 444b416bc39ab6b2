package shale.isa.ir3;

import java.util.List;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A piece of grammar that works both ways: it prints bits as text, and parses that text back into the bits. */
interface Syntax {
    /** Appends the text for the word at an index of its program. Returns false if this piece does not describe it. */
    boolean print(long word, int index, StringBuilder text);

    /** Every way in which this piece can continue a parse. */
    Stream<Parse> parse(Parse parse);

    /**
     * A partly read line.
     *
     * @param known the bits of the word that are settled
     */
    record Parse(String line, int index, int at, long word, long known) {
        Stream<Parse> settle(int end, long mask, long bits) {
            return ((word ^ bits) & mask & known) != 0
                    ? Stream.empty()
                    : Stream.of(new Parse(line, index, end, word | bits, known | mask));
        }
    }

    /** Fixed text that stands for fixed bits. Either may be empty. */
    record Fixed(String text, long mask, long bits) implements Syntax {
        @Override
        public boolean print(long word, int index, StringBuilder out) {
            out.append(text);
            return (word & mask) == bits;
        }

        @Override
        public Stream<Parse> parse(Parse parse) {
            return parse.line.startsWith(text, parse.at)
                    ? parse.settle(parse.at + text.length(), mask, bits)
                    : Stream.empty();
        }
    }

    /** Pieces one after another. */
    record Sequence(List<Syntax> parts) implements Syntax {
        @Override
        public boolean print(long word, int index, StringBuilder text) {
            for (Syntax part : parts) {
                if (!part.print(word, index, text)) {
                    return false;
                }
            }
            return true;
        }

        @Override
        public Stream<Parse> parse(Parse parse) {
            Stream<Parse> parses = Stream.of(parse);
            for (Syntax part : parts) {
                parses = parses.flatMap(part::parse);
            }
            return parses;
        }
    }

    /** Pieces of which the first that describes a word prints it. */
    record Alternatives(List<Syntax> options) implements Syntax {
        @Override
        public boolean print(long word, int index, StringBuilder text) {
            int start = text.length();
            for (Syntax option : options) {
                if (option.print(word, index, text)) {
                    return true;
                }
                text.setLength(start);
            }
            return false;
        }

        @Override
        public Stream<Parse> parse(Parse parse) {
            return options.stream().flatMap(option -> option.parse(parse));
        }
    }

    /**
     * A field, spelt by a pair of functions.
     *
     * @param relative whether the text gives the field's value plus the instruction's index
     * @param spell gives null for a value that this piece does not describe
     */
    record Spelt(
            Field field,
            boolean signed,
            boolean relative,
            Pattern pattern,
            LongFunction<@Nullable String> spell,
            ToLongFunction<String> read)
            implements Syntax {
        @Override
        public boolean print(long word, int index, StringBuilder text) {
            long value = signed ? field.getSigned(word) : Integer.toUnsignedLong(field.get(word));
            String spelling = spell.apply(value + (relative ? index : 0));
            text.append(spelling);
            return spelling != null;
        }

        @Override
        public Stream<Parse> parse(Parse parse) {
            Matcher matcher = pattern.matcher(parse.line).region(parse.at, parse.line.length());
            if (!matcher.lookingAt()) {
                return Stream.empty();
            }
            long value = read.applyAsLong(matcher.group()) - (relative ? parse.index : 0);
            return (signed ? field.holdsSigned(value) : field.holds(value))
                    ? parse.settle(matcher.end(), field.mask(), field.place(value))
                    : Stream.empty();
        }
    }
}
