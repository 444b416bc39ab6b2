package shale.frontend.glsl.parse;

import java.util.ArrayList;
import java.util.List;
import shale.frontend.glsl.check.Checker;
import shale.frontend.glsl.check.Constructors;
import shale.frontend.glsl.language.Keyword;
import shale.frontend.glsl.preprocess.Token;
import shale.frontend.glsl.preprocess.TokenKind;
import shale.frontend.glsl.tree.Expression;
import shale.frontend.glsl.tree.Operator;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Numeric;
import shale.frontend.glsl.type.Qualifier;

/** Parses expressions by precedence climbing. */
final class ExpressionParser {
    private final Parser parser;
    private final Tokens tokens;
    private final Checker checker;

    ExpressionParser(Parser parser, Tokens tokens, Checker checker) {
        this.parser = parser;
        this.tokens = tokens;
        this.checker = checker;
    }

    Expression expression() {
        return expressionFrom(unary());
    }

    /** Goes on with an expression whose first operand has been parsed. */
    Expression expressionFrom(Expression first) {
        Expression left = assignmentFrom(first);
        while (tokens.at(TokenKind.COMMA)) {
            left = checker.operators().sequence(left, tokens.take().position(), assignment());
        }
        return left;
    }

    Expression assignment() {
        return assignmentFrom(unary());
    }

    /** An expression without an assignment or a comma at its top, as sizes and labels are. */
    Expression conditional() {
        return conditionalFrom(unary());
    }

    private Expression assignmentFrom(Expression first) {
        Expression target = conditionalFrom(first);
        TokenKind kind = tokens.peek().kind();
        if (kind.compareTo(TokenKind.ASSIGN) < 0) {
            return target;
        }
        long position = tokens.take().position();
        int outer = tokens.enter();
        Expression value = assignment();
        tokens.leave(outer);
        return checker.assignments().assign(target, kind == TokenKind.ASSIGN ? null : operator(kind), value, position);
    }

    private Expression conditionalFrom(Expression first) {
        Expression condition = binary(first, 1);
        if (!tokens.at(TokenKind.QUESTION)) {
            return condition;
        }
        long position = tokens.take().position();
        int outer = tokens.enter();
        Expression whenTrue = expression();
        tokens.expect(TokenKind.COLON);
        Expression whenFalse = assignment();
        tokens.leave(outer);
        return checker.operators().conditional(condition, whenTrue, whenFalse, position);
    }

    private Expression binary(Expression first, int lowest) {
        Expression left = first;
        while (tokens.peek().kind().precedence() >= lowest) {
            Token token = tokens.take();
            Expression right = binary(unary(), token.kind().precedence() + 1);
            left = checker.operators().binary(operator(token.kind()), left, right, token.position());
        }
        return left;
    }

    private static Operator operator(TokenKind kind) {
        return switch (kind) {
            case PLUS, PLUS_ASSIGN, INCREMENT -> Operator.ADD;
            case MINUS, MINUS_ASSIGN, DECREMENT -> Operator.SUBTRACT;
            case STAR, STAR_ASSIGN -> Operator.MULTIPLY;
            case SLASH, SLASH_ASSIGN -> Operator.DIVIDE;
            case PERCENT, PERCENT_ASSIGN -> Operator.REMAINDER;
            case SHIFT_LEFT, SHIFT_LEFT_ASSIGN -> Operator.SHIFT_LEFT;
            case SHIFT_RIGHT, SHIFT_RIGHT_ASSIGN -> Operator.SHIFT_RIGHT;
            case AMPERSAND, AMPERSAND_ASSIGN -> Operator.BIT_AND;
            case BAR, BAR_ASSIGN -> Operator.BIT_OR;
            case CARET, CARET_ASSIGN -> Operator.BIT_XOR;
            case LESS -> Operator.LESS;
            case GREATER -> Operator.GREATER;
            case LESS_EQUAL -> Operator.LESS_EQUAL;
            case GREATER_EQUAL -> Operator.GREATER_EQUAL;
            case EQUAL -> Operator.EQUAL;
            case NOT_EQUAL -> Operator.NOT_EQUAL;
            case AND -> Operator.AND;
            case OR -> Operator.OR;
            case XOR -> Operator.XOR;
            default -> throw new IllegalArgumentException(kind + " is no operator");
        };
    }

    private Expression unary() {
        int outer = tokens.enter();
        Token token = tokens.peek();
        Expression result = switch (token.kind()) {
            case PLUS, MINUS, NOT, TILDE -> checker.operators().unary(tokens.take(), unary());
            case INCREMENT, DECREMENT ->
                checker.assignments().increment(operator(tokens.take().kind()), unary(), false, token.position());
            default -> postfix(primary());
        };
        tokens.leave(outer);
        return result;
    }

    /** Each step deepens the tree and so counts as nesting, until the caller leaves its own level. */
    Expression postfix(Expression first) {
        Expression result = first;
        while (true) {
            Token token = tokens.peek();
            switch (token.kind()) {
                case LEFT_BRACKET -> {
                    tokens.take();
                    result = checker.selections().index(result, expression(), token.position());
                    tokens.expect(TokenKind.RIGHT_BRACKET);
                }
                case DOT -> result = field(result);
                case INCREMENT, DECREMENT ->
                    result = checker.assignments()
                            .increment(operator(tokens.take().kind()), result, true, token.position());
                default -> {
                    return result;
                }
            }
            tokens.enter();
        }
    }

    private Expression field(Expression base) {
        tokens.take();
        if (!tokens.at(TokenKind.IDENTIFIER)) {
            throw tokens.expected("the name of a member");
        }
        Token name = tokens.take();
        if (name.text().equals("length") && tokens.accept(TokenKind.LEFT_PARENTHESIS)) {
            tokens.expect(TokenKind.RIGHT_PARENTHESIS);
            return checker.selections().length(base, name.position());
        }
        Expression selection = checker.selections().field(base, name);
        checker.watcher().selected(base, name, selection);
        return selection;
    }

    private Expression primary() {
        Token token = tokens.peek();
        if (token.kind() == TokenKind.NUMBER) {
            return checker.literals().number(tokens.take());
        }
        if (tokens.accept(TokenKind.LEFT_PARENTHESIS)) {
            Expression inner = expression();
            tokens.expect(TokenKind.RIGHT_PARENTHESIS);
            return inner;
        }
        if (parser.types.atType()) {
            return construction(parser.types.type(), token.position());
        }
        Keyword.Kind word = tokens.word();
        if (word == Keyword.Kind.NAME) {
            tokens.take();
            return tokens.at(TokenKind.LEFT_PARENTHESIS)
                    ? checker.calls().call(token, arguments())
                    : checker.names().use(token);
        }
        if (word == Keyword.Kind.TRUE || word == Keyword.Kind.FALSE) {
            return new Expression.Literal(Numeric.BOOL, tokens.take().position(), word == Keyword.Kind.TRUE ? 1 : 0);
        }
        if (atNonUniformCall()) {
            tokens.take();
            return primary();
        }
        throw tokens.expected("an expression");
    }

    /** The call needs no node: once its extension is on, lowering treats every descriptor index as non-uniform. */
    boolean atNonUniformCall() {
        return tokens.word() == Keyword.Kind.QUALIFIER
                && tokens.peek().text().equals(Qualifier.NONUNIFORM.toString())
                && tokens.peekSecond().kind() == TokenKind.LEFT_PARENTHESIS;
    }

    Expression construction(GlslType type, long position) {
        return checker.constructors().construct(type, arguments(), position);
    }

    private List<Expression> arguments() {
        tokens.expect(TokenKind.LEFT_PARENTHESIS);
        List<Expression> arguments = new ArrayList<>(4);
        if (!parser.types.acceptEmptyList()) {
            do {
                arguments.add(assignment());
            } while (tokens.accept(TokenKind.COMMA));
            tokens.expect(TokenKind.RIGHT_PARENTHESIS);
        }
        return arguments;
    }

    /** An expression, or a list in braces for a variable of the given type. */
    Expression initializer(GlslType type) {
        if (!tokens.at(TokenKind.LEFT_BRACE)) {
            return assignment();
        }
        int outer = tokens.enter();
        long position = tokens.take().position();
        List<Expression> parts = new ArrayList<>();
        do {
            parts.add(initializer(Constructors.partType(type, parts.size())));
        } while (tokens.accept(TokenKind.COMMA) && !tokens.at(TokenKind.RIGHT_BRACE));
        tokens.expect(TokenKind.RIGHT_BRACE);
        tokens.leave(outer);
        return checker.constructors().list(type, parts, position);
    }
}
