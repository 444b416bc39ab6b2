package shale.frontend.glsl.preprocess;

import java.util.List;
import java.util.OptionalLong;
import java.util.function.Predicate;
import shale.frontend.glsl.language.Dialect;
import shale.frontend.glsl.language.Limit;
import shale.frontend.glsl.language.Log;

/** Evaluates the integer expression of an {@code #if}, {@code #elif} or {@code #line}, reading it through the expander. */
final class Condition {
    private final MacroExpander expander;
    private final Predicate<Token> isDefined;
    private final Dialect dialect;
    private final Log log;
    private Token token;
    private int depth;
    private boolean failed;

    /** Starts on the tokens of a line, which close with an end token. */
    Condition(List<Token> line, MacroExpander expander, Predicate<Token> isDefined, Dialect dialect, Log log) {
        this.expander = expander;
        this.isDefined = isDefined;
        this.dialect = dialect;
        this.log = log;
        expander.push(line);
        token = expander.next();
    }

    /** The token after what was evaluated. */
    Token peek() {
        return token;
    }

    Token take() {
        Token taken = token;
        if (taken.kind() != TokenKind.END) {
            token = expander.next();
        }
        return taken;
    }

    long evaluate() {
        return binary(1, true);
    }

    /** Reads to the end of the line, and says whether the line was right. */
    boolean finish() {
        if (token.kind() != TokenKind.END) {
            fail(token, "unexpected " + token.describe() + " in a preprocessor expression");
        }
        while (token.kind() != TokenKind.END) {
            take();
        }
        return !failed;
    }

    /** Operands that {@code &&} or {@code ||} passes over are not live, and cannot fail by their value. */
    private long binary(int lowest, boolean live) {
        long left = unary(live);
        while (token.kind().precedence() >= lowest && token.kind() != TokenKind.XOR) {
            Token operator = take();
            boolean decided = operator.kind() == (left == 0 ? TokenKind.AND : TokenKind.OR);
            long right = binary(operator.kind().precedence() + 1, live && !decided);
            if (right == 0 && (operator.kind() == TokenKind.SLASH || operator.kind() == TokenKind.PERCENT)) {
                left = live ? fail(operator, "division by zero in a preprocessor expression") : 0;
            } else {
                left = apply(operator.kind(), left, right);
            }
        }
        return left;
    }

    private static long apply(TokenKind operator, long left, long right) {
        return switch (operator) {
            case STAR -> left * right;
            case SLASH -> left / right;
            case PERCENT -> left % right;
            case PLUS -> left + right;
            case MINUS -> left - right;
            case SHIFT_LEFT -> left << right;
            case SHIFT_RIGHT -> left >> right;
            case LESS -> truth(left < right);
            case GREATER -> truth(left > right);
            case LESS_EQUAL -> truth(left <= right);
            case GREATER_EQUAL -> truth(left >= right);
            case EQUAL -> truth(left == right);
            case NOT_EQUAL -> truth(left != right);
            case AMPERSAND -> left & right;
            case CARET -> left ^ right;
            case BAR -> left | right;
            case AND -> truth(left != 0 && right != 0);
            case OR -> truth(left != 0 || right != 0);
            default -> throw new IllegalArgumentException(operator + " is no binary operator");
        };
    }

    private long unary(boolean live) {
        if (token.kind() == TokenKind.IDENTIFIER && token.text().equals("defined")) {
            return defined();
        }
        log.enforce(Limit.NESTING, ++depth, token.position());
        Token first = take();
        long value = switch (first.kind()) {
            case PLUS -> unary(live);
            case MINUS -> -unary(live);
            case TILDE -> ~unary(live);
            case NOT -> truth(unary(live) == 0);
            case NUMBER -> number(first);
            case LEFT_PARENTHESIS -> closed(binary(1, live));
            case IDENTIFIER ->
                live && !isDefined.test(first) && dialect.isEs()
                        ? fail(first, "macro " + first.describe() + " is not defined")
                        : 0;
            default -> fail(first, "expected a preprocessor expression");
        };
        depth--;
        return value;
    }

    private long closed(long value) {
        Token closing = take();
        return closing.kind() == TokenKind.RIGHT_PARENTHESIS ? value : fail(closing, "expected ')'");
    }

    private long defined() {
        token = expander.nextUnexpanded();
        boolean parenthesized = token.kind() == TokenKind.LEFT_PARENTHESIS;
        if (parenthesized) {
            token = expander.nextUnexpanded();
        }
        Token name = take();
        if (name.kind() != TokenKind.IDENTIFIER) {
            return fail(name, "expected a macro name after 'defined'");
        }
        long value = truth(isDefined.test(name));
        return parenthesized ? closed(value) : value;
    }

    private long number(Token number) {
        NumberText text = NumberText.of(number.text());
        OptionalLong value = text.isFloat() ? OptionalLong.empty() : text.integerValue();
        boolean plain = text.suffix().isEmpty() || text.suffix().equals("u");
        return value.isPresent() && plain ? value.getAsLong() : fail(number, number.describe() + " is not an integer");
    }

    private static long truth(boolean value) {
        return value ? 1 : 0;
    }

    private long fail(Token at, String message) {
        if (!failed) {
            log.error(at.position(), message);
        }
        failed = true;
        return 0;
    }
}
