package shale.frontend.glsl.parse;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import shale.frontend.glsl.check.Checker;
import shale.frontend.glsl.language.Keyword;
import shale.frontend.glsl.preprocess.Token;
import shale.frontend.glsl.preprocess.TokenKind;
import shale.frontend.glsl.tree.Expression;
import shale.frontend.glsl.tree.GlslFunction;
import shale.frontend.glsl.tree.GlslVariable;
import shale.frontend.glsl.tree.Statement;
import shale.frontend.glsl.tree.Traits;
import shale.frontend.glsl.type.Declaration;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.Qualifiers;
import shale.frontend.glsl.type.StructType;

/** Parses declarations of variables, blocks and functions. */
final class DeclarationParser {
    private final Parser parser;
    private final Tokens tokens;
    private final Checker checker;

    DeclarationParser(Parser parser, Tokens tokens, Checker checker) {
        this.parser = parser;
        this.tokens = tokens;
        this.checker = checker;
    }

    void global() {
        if (!tokens.accept(TokenKind.SEMICOLON)) {
            declaration(new ArrayList<>(0));
        }
    }

    /** Whether a declaration starts here that no expression could start like. */
    boolean atDeclaration() {
        Keyword.Kind word = tokens.word();
        return word == Keyword.Kind.PRECISION
                || word == Keyword.Kind.STRUCT
                || parser.types.atQualifier()
                || (word == Keyword.Kind.NAME
                        && tokens.peekSecond().kind() == TokenKind.IDENTIFIER
                        && startsDeclarator());
    }

    /** An unknown name before another name is taken for a misspelt type. */
    private boolean startsDeclarator() {
        return checker.scopes().find(tokens.peek().name()) == null;
    }

    /** Parses a declaration, and adds a statement for each local variable in it. */
    void declaration(List<Statement> into) {
        long position = tokens.position();
        if (tokens.accept(Keyword.Kind.PRECISION)) {
            checker.precisions().setDefault(parser.types.qualifiers(), parser.types.type(), position);
            tokens.expect(TokenKind.SEMICOLON);
            return;
        }
        boolean qualified = parser.types.atQualifier();
        Qualifiers qualifiers = parser.types.qualifiers();
        if (qualified && tokens.accept(TokenKind.SEMICOLON)) {
            checker.defaults().declare(qualifiers, position);
            return;
        }
        TokenKind second = qualified && tokens.word() == Keyword.Kind.NAME
                ? tokens.peekSecond().kind()
                : TokenKind.END;
        if (second == TokenKind.LEFT_BRACE) {
            block(qualifiers);
        } else if (second == TokenKind.SEMICOLON && qualifiers.has(Qualifier.BUFFER_REFERENCE)) {
            checker.blocks().reference(tokens.take());
            tokens.take();
        } else if ((second == TokenKind.SEMICOLON || second == TokenKind.COMMA) && !parser.types.atType()) {
            do {
                checker.redeclarations().qualify(tokens.name(), qualifiers);
            } while (tokens.accept(TokenKind.COMMA));
            tokens.expect(TokenKind.SEMICOLON);
        } else {
            declarators(qualifiers, parser.types.type(), position, into);
        }
    }

    /** Parses what follows the type of a declaration. */
    void declarators(Qualifiers qualifiers, GlslType base, long position, List<Statement> into) {
        if (tokens.accept(TokenKind.SEMICOLON)) {
            checker.variables().declareNothing(qualifiers, base, position);
            return;
        }
        Token name = tokens.name();
        if (tokens.at(TokenKind.LEFT_PARENTHESIS)) {
            function(qualifiers, base, name);
            return;
        }
        variable(name, base, qualifiers, into);
        while (tokens.accept(TokenKind.COMMA)) {
            variable(tokens.name(), base, qualifiers, into);
        }
        tokens.expect(TokenKind.SEMICOLON);
    }

    void variable(Token name, GlslType base, Qualifiers qualifiers, List<Statement> into) {
        GlslVariable variable = declaring(name, () -> {
            GlslType type = parser.types.dimensions(base);
            Expression initializer = tokens.accept(TokenKind.ASSIGN) ? parser.expressions.initializer(type) : null;
            return checker.variables().declare(name, type, qualifiers.copy(), initializer);
        });
        // Only an array that is declared again, to give it a size, can have been used already.
        if (variable.storage() == GlslVariable.Storage.LOCAL
                && !variable.isUsed()
                && variable.constancy() != Traits.Constancy.CONSTANT) {
            into.add(new Statement.Declare(variable));
        }
    }

    private void block(Qualifiers qualifiers) {
        Token name = tokens.take();
        if (qualifiers.has(Qualifier.BUFFER_REFERENCE)) {
            checker.blocks().reference(name);
        }
        List<Declaration> members = parser.types.members(true);
        StructType block = checker.blocks().type(name, members, qualifiers);
        Token instance = tokens.word() == Keyword.Kind.NAME ? tokens.take() : null;
        checker.blocks().declare(name, instance == null ? block : parser.types.dimensions(block), instance, qualifiers);
        tokens.expect(TokenKind.SEMICOLON);
    }

    private void function(Qualifiers qualifiers, GlslType result, Token name) {
        List<GlslVariable> parameters = declaring(name, this::parameters);
        boolean defines = tokens.at(TokenKind.LEFT_BRACE);
        if (defines && !checker.scopes().isGlobal()) {
            throw tokens.fail(name.position(), "a function cannot be defined inside another");
        }
        GlslFunction function = checker.functions().declare(name, result, qualifiers, parameters, defines);
        checker.watcher().declaredFunction(function, name, parameters, defines);
        if (!defines) {
            tokens.expect(TokenKind.SEMICOLON);
            return;
        }
        checker.functions().beginBody(function, parameters);
        checker.functions().endBody(parameters, parser.statements.braces());
    }

    /** Parses the rest of a declaration. If that fails, its name is not reported as unknown later. */
    private <T> T declaring(Token name, Supplier<T> rest) {
        try {
            return rest.get();
        } catch (SyntaxError reported) {
            checker.scopes().excuse(name.name());
            throw reported;
        }
    }

    private List<GlslVariable> parameters() {
        tokens.take();
        List<GlslVariable> parameters = new ArrayList<>();
        if (!parser.types.acceptEmptyList()) {
            do {
                parameters.add(parameter());
            } while (tokens.accept(TokenKind.COMMA));
            tokens.expect(TokenKind.RIGHT_PARENTHESIS);
        }
        return parameters;
    }

    private GlslVariable parameter() {
        long position = tokens.position();
        Qualifiers qualifiers = parser.types.qualifiers();
        GlslType base = parser.types.type();
        Token name = tokens.at(TokenKind.IDENTIFIER) ? tokens.name() : null;
        return checker.functions().parameter(name, parser.types.dimensions(base), qualifiers, position);
    }
}
