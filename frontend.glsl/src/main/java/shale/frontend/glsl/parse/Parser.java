package shale.frontend.glsl.parse;

import shale.frontend.glsl.check.Checker;
import shale.frontend.glsl.preprocess.Preprocessor;
import shale.frontend.glsl.preprocess.TokenKind;

/** Parses and checks one compilation unit, and ties the parsers of its parts together. */
public final class Parser {
    final Tokens tokens;
    final Checker checker;
    final ExpressionParser expressions;
    final TypeParser types;
    final DeclarationParser declarations;
    final StatementParser statements;

    private Parser(Preprocessor source, Checker checker) {
        this.checker = checker;
        tokens = new Tokens(source, checker);
        expressions = new ExpressionParser(this, tokens, checker);
        types = new TypeParser(this, tokens, checker);
        declarations = new DeclarationParser(this, tokens, checker);
        statements = new StatementParser(this, tokens, checker);
    }

    /** Parses everything into the checker's unit. The callback runs between declarations. */
    public static void parse(Preprocessor source, Checker checker, Runnable betweenDeclarations) {
        Parser parser = new Parser(source, checker);
        boolean empty = parser.tokens.at(TokenKind.END);
        checker.begin();
        if (empty && checker.dialect().isEs()) {
            checker.log().error(parser.tokens.position(), "a GLSL ES shader cannot be empty");
        }
        Runnable declaration = parser.declarations::global;
        while (!parser.tokens.at(TokenKind.END)) {
            parser.tokens.recovering(declaration);
            betweenDeclarations.run();
        }
        checker.finish();
    }
}
