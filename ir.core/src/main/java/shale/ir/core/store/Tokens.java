package shale.ir.core.store;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import shale.ir.api.source.CompileException;
import shale.ir.api.source.Positions;
import shale.ir.api.source.SourceFiles;

/** A cursor over tokens, which reads the simple parts of the grammar and reports errors at the right place. */
final class Tokens {
    private static final String END = "";

    private final String name;
    private final String text;
    private final List<Token> tokens;
    private int next;

    /** The text is only for showing the line of an error, and may be empty. */
    Tokens(String name, String text, List<Token> tokens) {
        this.name = name;
        this.text = text;
        this.tokens = tokens;
    }

    /** New source files that hold the stored IR itself. */
    SourceFiles asSources() {
        SourceFiles sources = new SourceFiles();
        sources.add(name, text);
        return sources;
    }

    boolean atEnd() {
        return next == tokens.size();
    }

    String peek() {
        return atEnd() ? END : tokens.get(next).text();
    }

    /** The position of the next token among {@link #asSources}. */
    long position() {
        if (tokens.isEmpty()) {
            return Positions.NONE;
        }
        Token token = tokens.get(Math.min(next, tokens.size() - 1));
        return Positions.of(0, token.line(), token.column());
    }

    String take() {
        if (atEnd() || peek().equals(Token.LINE_END)) {
            throw expected("more");
        }
        return tokens.get(next++).text();
    }

    boolean accept(String token) {
        boolean matches = peek().equals(token);
        next += matches ? 1 : 0;
        return matches;
    }

    void expect(String token) {
        if (!accept(token)) {
            throw expected(describe(token));
        }
    }

    void endLine() {
        expect(Token.LINE_END);
    }

    /** Reads items with commas between them. */
    <T> List<T> list(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (accept(","));
        return items;
    }

    /** Decimal, signed or not, or hexadecimal after {@code 0x}. */
    long number() {
        String word = peek();
        try {
            long value = word.startsWith("0x")
                    ? Long.parseUnsignedLong(word.substring(2), 16)
                    : word.startsWith("-") ? Long.parseLong(word) : Long.parseUnsignedLong(word);
            next++;
            return value;
        } catch (NumberFormatException notNumber) {
            throw expected("a number");
        }
    }

    int count() {
        long value = number();
        if (value < 0 || value > Integer.MAX_VALUE) {
            throw rejected("this number is out of range");
        }
        return (int) value;
    }

    /** Reads {@code key=count} if it is next; otherwise gives 0. */
    int field(String key) {
        if (!accept(key)) {
            return 0;
        }
        expect("=");
        return count();
    }

    String string() {
        String token = peek();
        if (token.length() < 2 || !token.startsWith("\"") || !token.endsWith("\"")) {
            throw expected("a quoted string");
        }
        try {
            String value = token.substring(1, token.length() - 1).translateEscapes();
            next++;
            return value;
        } catch (IllegalArgumentException badEscape) {
            throw expected("a string with valid escapes");
        }
    }

    /** Reads the constant that the next word names in lower case, if there is one. */
    <E extends Enum<?>> @Nullable E acceptChoice(List<E> choices) {
        for (E choice : choices) {
            if (accept(Words.of(choice))) {
                return choice;
            }
        }
        return null;
    }

    <E extends Enum<?>> E choice(List<E> choices) {
        E choice = acceptChoice(choices);
        if (choice == null) {
            throw expected("one of " + choices.stream().map(Words::of).collect(Collectors.joining(", ")));
        }
        return choice;
    }

    <E extends Enum<E>> E choice(Class<E> type) {
        return choice(List.of(type.getEnumConstants()));
    }

    /** Reads names of bits for as long as they come, with or without a bar between them. */
    int flags(List<String> names) {
        int flags = 0;
        for (int bit = names.indexOf(peek()); bit >= 0; bit = names.indexOf(peek())) {
            flags |= 1 << bit;
            take();
            accept("|");
        }
        return flags;
    }

    CompileException expected(String what) {
        return error(position(), "expected " + what + ", found " + describe(peek()));
    }

    /** An error at the token that was just read. */
    CompileException rejected(String message) {
        next--;
        return error(position(), message);
    }

    CompileException error(long position, String message) {
        return new CompileException(asSources().locate(position), message);
    }

    private static String describe(String token) {
        if (token.equals(END) || token.equals(Token.LINE_END)) {
            return token.equals(END) ? "the end of the file" : "the end of the line";
        }
        return "'" + (token.length() > 40 ? token.substring(0, 40) + "..." : token) + "'";
    }
}
