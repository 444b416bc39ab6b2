package shale.frontend.glsl.parse;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.check.Checker;
import shale.frontend.glsl.language.Dialect;
import shale.frontend.glsl.language.Keyword;
import shale.frontend.glsl.language.Limit;
import shale.frontend.glsl.language.Log;
import shale.frontend.glsl.preprocess.Preprocessor;
import shale.frontend.glsl.preprocess.Token;
import shale.frontend.glsl.preprocess.TokenKind;
import shale.ir.api.source.Positions;

/** The parser's view of the tokens. It reads ahead only when asked, so that a directive acts where it stands. */
final class Tokens {
    private final Preprocessor source;
    private final Checker checker;
    private final Dialect dialect;
    private final Log log;
    private @Nullable Token current;
    private Keyword.@Nullable Kind currentWord;
    private @Nullable Token following;
    private @Nullable Token previous;
    private int depth;
    private int openBraces;

    Tokens(Preprocessor source, Checker checker) {
        this.source = source;
        this.checker = checker;
        dialect = checker.dialect();
        log = checker.log();
    }

    Token peek() {
        if (current == null) {
            current = following != null ? following : source.next();
            following = null;
            currentWord = classify(current);
        }
        return current;
    }

    Token peekSecond() {
        peek();
        if (following == null) {
            following = source.next();
        }
        return following;
    }

    Token take() {
        Token taken = peek();
        current = null;
        previous = taken;
        checker.watcher().taken(taken);
        if (taken.kind() == TokenKind.LEFT_BRACE) {
            openBraces++;
        } else if (taken.kind() == TokenKind.RIGHT_BRACE) {
            openBraces--;
        }
        return taken;
    }

    long position() {
        return peek().position();
    }

    boolean at(TokenKind kind) {
        return peek().kind() == kind;
    }

    boolean accept(TokenKind kind) {
        boolean found = at(kind);
        if (found) {
            take();
        }
        return found;
    }

    boolean accept(Keyword.Kind word) {
        boolean found = word() == word;
        if (found) {
            take();
        }
        return found;
    }

    /** A missing semicolon at the end of a line is reported there, and parsing goes on as if it were present. */
    void expect(TokenKind kind) {
        if (accept(kind)) {
            return;
        }
        if (kind == TokenKind.SEMICOLON && previous != null && previous.position() > 0 && endsLine(previous)) {
            log.error(previous.position() + previous.text().length(), "expected ';'");
            return;
        }
        throw expected("'" + kind.spelling() + "'");
    }

    private boolean endsLine(Token token) {
        return Positions.line(token.position()) != Positions.line(log.resolve(position()));
    }

    /** What the next token is as a word: {@code NAME} for an ordinary name, and null if it is no identifier. */
    Keyword.@Nullable Kind word() {
        peek();
        return currentWord;
    }

    private Keyword.@Nullable Kind classify(Token token) {
        if (token.kind() != TokenKind.IDENTIFIER) {
            return null;
        }
        Keyword keyword = token.name().keyword();
        return keyword == null ? Keyword.Kind.NAME : keyword.kindIn(dialect);
    }

    Token name() {
        if (word() != Keyword.Kind.NAME) {
            throw expected("a name");
        }
        return take();
    }

    SyntaxError expected(String what) {
        Token found = peek();
        String message = "expected " + what + ", found " + found.describe();
        if (found.kind() == TokenKind.STRAY) {
            message = String.format(
                    Locale.ROOT,
                    "the character U+%04X is not allowed outside comments",
                    found.text().codePointAt(0));
        } else if (word() == Keyword.Kind.RESERVED) {
            message = checker.explainUnavailable(found.name()).orElse(found.describe() + " is a reserved word");
        }
        return fail(found.position(), message);
    }

    SyntaxError fail(long position, String message) {
        log.error(position, message);
        return new SyntaxError();
    }

    /** Counts one more level of nesting, and returns the depth to {@link #leave} to. */
    int enter() {
        log.enforce(Limit.NESTING, ++depth, position());
        return depth - 1;
    }

    void leave(int outerDepth) {
        depth = outerDepth;
    }

    /**
     * Parses one statement or declaration. After a syntax error, skips the rest of it: up to its semicolon or its closing
     * brace. Names in skipped text may have been declarations, so they are not reported as unknown later.
     */
    void recovering(Runnable parser) {
        int braces = openBraces;
        int outerDepth = depth;
        int scope = checker.scopes().depth();
        try {
            parser.run();
        } catch (SyntaxError reported) {
            depth = outerDepth;
            checker.scopes().closeTo(scope);
            skipRest(braces);
        }
    }

    private void skipRest(int braces) {
        int parentheses = 0;
        while (!at(TokenKind.END) && !(at(TokenKind.RIGHT_BRACE) && openBraces == braces && braces > 0)) {
            Token token = take();
            if (token.kind() == TokenKind.IDENTIFIER) {
                checker.scopes().excuse(token.name());
            }
            parentheses += token.kind() == TokenKind.LEFT_PARENTHESIS ? 1 : 0;
            parentheses -= token.kind() == TokenKind.RIGHT_PARENTHESIS && parentheses > 0 ? 1 : 0;
            if (openBraces <= braces && (token.kind() == TokenKind.SEMICOLON ? parentheses == 0 : endsBody(token))) {
                break;
            }
        }
        openBraces = braces;
    }

    /** A closing brace ends what is skipped, unless an instance name, a semicolon or an {@code else} follows it. */
    private boolean endsBody(Token token) {
        boolean instance = word() == Keyword.Kind.NAME && peekSecond().kind() == TokenKind.SEMICOLON;
        return token.kind() == TokenKind.RIGHT_BRACE
                && !instance
                && !at(TokenKind.SEMICOLON)
                && word() != Keyword.Kind.ELSE;
    }
}
