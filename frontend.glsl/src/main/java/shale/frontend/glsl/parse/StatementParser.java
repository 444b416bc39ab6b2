package shale.frontend.glsl.parse;

import java.util.ArrayList;
import java.util.List;
import shale.frontend.glsl.check.Checker;
import shale.frontend.glsl.check.SwitchBuilder;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.language.Keyword;
import shale.frontend.glsl.preprocess.Token;
import shale.frontend.glsl.preprocess.TokenKind;
import shale.frontend.glsl.tree.Expression;
import shale.frontend.glsl.tree.Statement;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Qualifiers;
import shale.ir.api.Construct;
import shale.ir.api.Stage;

/** Parses statements. */
final class StatementParser {
    private final Parser parser;
    private final Tokens tokens;
    private final Checker checker;
    private int loops;
    private int switches;

    StatementParser(Parser parser, Tokens tokens, Checker checker) {
        this.parser = parser;
        this.tokens = tokens;
        this.checker = checker;
    }

    /** Statements in braces, in the scope that is open. */
    Statement.Sequence braces() {
        tokens.expect(TokenKind.LEFT_BRACE);
        List<Statement> statements = new ArrayList<>();
        Runnable statement = () -> statement(statements);
        while (!atClosingBrace()) {
            tokens.recovering(statement);
        }
        tokens.take();
        return new Statement.Sequence(statements);
    }

    private boolean atClosingBrace() {
        if (tokens.at(TokenKind.END)) {
            throw checker.log().fatal(tokens.position(), "expected '}', found the end of the input");
        }
        return tokens.at(TokenKind.RIGHT_BRACE);
    }

    /** The body of a branch or a loop. A loop's body may have to share the scope of its header. */
    private Statement body(boolean ownScope) {
        int outer = tokens.enter();
        int scope = ownScope ? checker.scopes().open() : checker.scopes().depth();
        Statement body;
        if (tokens.at(TokenKind.LEFT_BRACE)) {
            body = braces();
        } else {
            List<Statement> statements = new ArrayList<>(1);
            statement(statements);
            body = new Statement.Sequence(statements);
        }
        checker.scopes().closeTo(scope);
        tokens.leave(outer);
        return body;
    }

    private void statement(List<Statement> into) {
        Construct.Hint hint = attributes();
        long position = tokens.position();
        Keyword.Kind word = tokens.word();
        if (word == null) {
            if (tokens.at(TokenKind.LEFT_BRACE)) {
                into.add(body(true));
            } else {
                simple(into);
            }
            return;
        }
        switch (word) {
            case IF -> into.add(branch(hint));
            case FOR, WHILE -> into.add(loop(hint));
            case DO -> into.add(doLoop(hint));
            case SWITCH -> into.add(switchStatement());
            case BREAK -> into.add(exit(Statement.ExitKind.BREAK, loops + switches > 0, "a loop or a switch"));
            case CONTINUE -> into.add(exit(Statement.ExitKind.CONTINUE, loops > 0, "a loop"));
            case DISCARD, DEMOTE ->
                into.add(exit(
                        word == Keyword.Kind.DISCARD ? Statement.ExitKind.DISCARD : Statement.ExitKind.DEMOTE,
                        checker.dialect().stage() == Stage.FRAGMENT,
                        "a fragment shader"));
            case RETURN -> {
                tokens.take();
                into.add(checker.functions()
                        .returning(tokens.at(TokenKind.SEMICOLON) ? null : parser.expressions.expression(), position));
                tokens.expect(TokenKind.SEMICOLON);
            }
            case CASE, DEFAULT ->
                throw tokens.fail(position, tokens.peek().describe() + " must stand directly in a switch");
            default -> simple(into);
        }
    }

    /** A declaration, an expression or nothing, with its semicolon. */
    private void simple(List<Statement> into) {
        long position = tokens.position();
        Expression expression;
        if (tokens.accept(TokenKind.SEMICOLON)) {
            return;
        } else if (parser.types.atType()) {
            GlslType type = parser.types.type();
            if (!tokens.at(TokenKind.LEFT_PARENTHESIS)) {
                parser.declarations.declarators(new Qualifiers(), type, position, into);
                return;
            }
            expression = startingWithConstructor(type, position);
        } else if (parser.declarations.atDeclaration()) {
            parser.declarations.declaration(into);
            return;
        } else {
            expression = parser.expressions.expression();
        }
        into.add(new Statement.Evaluate(expression));
        tokens.expect(TokenKind.SEMICOLON);
    }

    private Expression startingWithConstructor(GlslType type, long position) {
        int outer = tokens.enter();
        Expression first = parser.expressions.postfix(parser.expressions.construction(type, position));
        tokens.leave(outer);
        return parser.expressions.expressionFrom(first);
    }

    /** Reads any {@code [[...]]}. Attributes that mean nothing here are ignored, as their extension allows. */
    private Construct.Hint attributes() {
        Construct.Hint hint = Construct.Hint.NONE;
        while (tokens.at(TokenKind.LEFT_BRACKET) && tokens.peekSecond().kind() == TokenKind.LEFT_BRACKET) {
            checker.dialect().require(Feature.ATTRIBUTES, tokens.take().position(), "an attribute");
            tokens.take();
            do {
                hint = switch (tokens.name().text()) {
                    case "unroll", "flatten" -> Construct.Hint.EXPAND;
                    case "dont_unroll", "loop", "dont_flatten", "branch" -> Construct.Hint.KEEP;
                    default -> hint;
                };
                if (tokens.at(TokenKind.LEFT_PARENTHESIS)) {
                    parenthesized();
                }
            } while (tokens.accept(TokenKind.COMMA));
            tokens.expect(TokenKind.RIGHT_BRACKET);
            tokens.expect(TokenKind.RIGHT_BRACKET);
        }
        return hint;
    }

    private Expression parenthesized() {
        tokens.expect(TokenKind.LEFT_PARENTHESIS);
        Expression expression = parser.expressions.expression();
        tokens.expect(TokenKind.RIGHT_PARENTHESIS);
        return expression;
    }

    private Statement branch(Construct.Hint hint) {
        long position = tokens.take().position();
        Expression condition = checker.operators().condition(parenthesized());
        Statement whenTrue = body(true);
        Statement whenFalse = tokens.accept(Keyword.Kind.ELSE) ? body(true) : Statement.EMPTY;
        return new Statement.Branch(position, condition, whenTrue, whenFalse, hint);
    }

    private Statement loop(Construct.Hint hint) {
        boolean counted = tokens.word() == Keyword.Kind.FOR;
        long position = tokens.take().position();
        tokens.expect(TokenKind.LEFT_PARENTHESIS);
        int scope = checker.scopes().open();
        List<Statement> statements = new ArrayList<>(2);
        if (counted) {
            simple(statements);
        }
        List<Statement> beforeTest = new ArrayList<>(0);
        Expression condition = counted && tokens.at(TokenKind.SEMICOLON)
                ? null
                : checker.operators().condition(condition(beforeTest));
        Statement step = Statement.EMPTY;
        if (counted) {
            tokens.expect(TokenKind.SEMICOLON);
            step = tokens.at(TokenKind.RIGHT_PARENTHESIS)
                    ? step
                    : new Statement.Evaluate(parser.expressions.expression());
        }
        tokens.expect(TokenKind.RIGHT_PARENTHESIS);
        Statement body =
                loopBody(tokens.at(TokenKind.LEFT_BRACE) && !checker.dialect().has(Feature.GLSL_130));
        checker.scopes().closeTo(scope);
        statements.add(
                new Statement.Repeat(position, new Statement.Sequence(beforeTest), condition, body, step, true, hint));
        return new Statement.Sequence(statements);
    }

    /** The condition of a loop, which may declare a variable. */
    private Expression condition(List<Statement> declared) {
        if (!parser.types.atQualifier()
                && !(parser.types.atType() && tokens.peekSecond().kind() == TokenKind.IDENTIFIER)) {
            return parser.expressions.expression();
        }
        Qualifiers qualifiers = parser.types.qualifiers();
        GlslType type = parser.types.type();
        Token name = tokens.name();
        if (!tokens.at(TokenKind.ASSIGN)) {
            throw tokens.expected("'='");
        }
        parser.declarations.variable(name, type, qualifiers, declared);
        return checker.names().use(name);
    }

    private Statement loopBody(boolean ownScope) {
        loops++;
        try {
            return body(ownScope);
        } finally {
            loops--;
        }
    }

    private Statement doLoop(Construct.Hint hint) {
        long position = tokens.take().position();
        Statement body = loopBody(true);
        if (!tokens.accept(Keyword.Kind.WHILE)) {
            throw tokens.expected("'while'");
        }
        Expression condition = checker.operators().condition(parenthesized());
        tokens.expect(TokenKind.SEMICOLON);
        return new Statement.Repeat(position, Statement.EMPTY, condition, body, Statement.EMPTY, false, hint);
    }

    private Statement switchStatement() {
        long position = tokens.take().position();
        SwitchBuilder cases = new SwitchBuilder(checker, parenthesized());
        tokens.expect(TokenKind.LEFT_BRACE);
        int outer = tokens.enter();
        int scope = checker.scopes().open();
        switches++;
        while (!atClosingBrace()) {
            tokens.recovering(() -> switchItem(cases));
        }
        switches--;
        checker.scopes().closeTo(scope);
        tokens.leave(outer);
        return cases.finish(position, tokens.take().position());
    }

    private void switchItem(SwitchBuilder cases) {
        long position = tokens.position();
        if (tokens.accept(Keyword.Kind.CASE)) {
            cases.label(parser.expressions.expression());
            tokens.expect(TokenKind.COLON);
        } else if (tokens.accept(Keyword.Kind.DEFAULT)) {
            cases.defaultLabel(position);
            tokens.expect(TokenKind.COLON);
        } else {
            statement(cases.statements(position));
        }
    }

    private Statement exit(Statement.ExitKind kind, boolean allowed, String where) {
        Token token = tokens.take();
        if (!allowed) {
            checker.log().error(token.position(), token.describe() + " is only allowed in " + where);
        }
        tokens.expect(TokenKind.SEMICOLON);
        return new Statement.Exit(token.position(), kind);
    }
}
