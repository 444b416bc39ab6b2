package shale.frontend.glsl.preprocess;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.language.Log;

/**
 * One token.
 *
 * @param spelling the text, unless it is a punctuator
 * @param position as {@link Log} defines it
 * @param spaced whether white space comes before it
 * @param inert whether it names a macro that was being expanded when it was read, and so never expands
 */
public record Token(TokenKind kind, @Nullable Name spelling, long position, boolean spaced, boolean inert) {
    static Token end(long position) {
        return new Token(TokenKind.END, null, position, false, false);
    }

    /** The spelling of a token that is no punctuator. */
    public Name name() {
        return Objects.requireNonNull(spelling);
    }

    public String text() {
        return spelling == null ? kind.spelling() : spelling.text();
    }

    /** The token as a message quotes it. */
    public String describe() {
        return kind == TokenKind.END ? text() : "'" + text() + "'";
    }

    Token at(long newPosition, boolean newSpaced) {
        return new Token(kind, spelling, newPosition, newSpaced, inert);
    }
}
