package shale.frontend.glsl.parse;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.check.Checker;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.language.Keyword;
import shale.frontend.glsl.preprocess.Name;
import shale.frontend.glsl.preprocess.Token;
import shale.frontend.glsl.preprocess.TokenKind;
import shale.frontend.glsl.tree.Expression;
import shale.frontend.glsl.type.Declaration;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Qualifiers;

/** Parses qualifiers, types, array sizes and member lists. */
final class TypeParser {
    private final Parser parser;
    private final Tokens tokens;
    private final Checker checker;

    TypeParser(Parser parser, Tokens tokens, Checker checker) {
        this.parser = parser;
        this.tokens = tokens;
        this.checker = checker;
    }

    boolean atQualifier() {
        Keyword.Kind word = tokens.word();
        return word == Keyword.Kind.LAYOUT
                || word == Keyword.Kind.SUBROUTINE
                || (word == Keyword.Kind.QUALIFIER && !parser.expressions.atNonUniformCall());
    }

    Qualifiers qualifiers() {
        Qualifiers qualifiers = new Qualifiers();
        while (atQualifier()) {
            Token token = tokens.take();
            Keyword keyword = Objects.requireNonNull(token.name().keyword());
            if (keyword.qualifier() != null) {
                checker.qualifiers().add(qualifiers, keyword.qualifier(), token.position());
            } else if (keyword.kind() == Keyword.Kind.LAYOUT) {
                layout(qualifiers, token.position());
            } else {
                throw checker.log().fatal(token.position(), "subroutines are not supported");
            }
        }
        return qualifiers;
    }

    private void layout(Qualifiers qualifiers, long position) {
        checker.qualifiers().beginLayout(qualifiers, position);
        tokens.expect(TokenKind.LEFT_PARENTHESIS);
        do {
            if (!tokens.at(TokenKind.IDENTIFIER)) {
                throw tokens.expected("a layout qualifier");
            }
            Token name = tokens.take();
            checker.watcher().namedLayout(name);
            Expression value = tokens.accept(TokenKind.ASSIGN) ? parser.expressions.conditional() : null;
            checker.qualifiers().addLayout(qualifiers, name, value);
        } while (tokens.accept(TokenKind.COMMA));
        tokens.expect(TokenKind.RIGHT_PARENTHESIS);
    }

    boolean atType() {
        return namedType() != null;
    }

    private @Nullable GlslType namedType() {
        Keyword.Kind word = tokens.word();
        if (word != Keyword.Kind.TYPE && word != Keyword.Kind.NAME) {
            return null;
        }
        Name name = tokens.peek().name();
        Keyword keyword = name.keyword();
        boolean softType = keyword != null
                && keyword.isVulkanType()
                && checker.dialect().has(Feature.VULKAN)
                && checker.scopes().find(name) == null
                && tokens.peekSecond().kind() != TokenKind.LEFT_PARENTHESIS;
        return keyword != null && (word == Keyword.Kind.TYPE || softType)
                ? keyword.type()
                : checker.names().type(name);
    }

    /** A type with any array sizes that follow it. */
    GlslType type() {
        GlslType base = namedType();
        if (base != null) {
            tokens.take();
        } else if (tokens.word() == Keyword.Kind.STRUCT) {
            base = struct();
        } else if (tokens.word() == Keyword.Kind.NAME && tokens.peekSecond().kind() == TokenKind.IDENTIFIER) {
            base = checker.names().unknownType(tokens.take());
            if (atType()) {
                tokens.take();
            }
        } else {
            throw tokens.expected("a type");
        }
        if (tokens.at(TokenKind.LEFT_BRACKET)) {
            checker.dialect().require(Feature.AFTER_110, tokens.position(), "a size after a type");
        }
        return dimensions(base);
    }

    /** Applies the array sizes that come next, of which the first is the outermost. */
    GlslType dimensions(GlslType element) {
        if (!tokens.at(TokenKind.LEFT_BRACKET)) {
            return element;
        }
        int outer = tokens.enter();
        long position = tokens.take().position();
        Expression size = tokens.at(TokenKind.RIGHT_BRACKET) ? null : parser.expressions.conditional();
        tokens.expect(TokenKind.RIGHT_BRACKET);
        GlslType type = checker.types().array(dimensions(element), size, position);
        tokens.leave(outer);
        return type;
    }

    private GlslType struct() {
        long position = tokens.take().position();
        Token name = tokens.at(TokenKind.LEFT_BRACE) ? null : tokens.name();
        return checker.types().struct(name, members(false), position);
    }

    /** The braces of a structure or a block, and the members in them. */
    List<Declaration> members(boolean inBlock) {
        int outer = tokens.enter();
        tokens.expect(TokenKind.LEFT_BRACE);
        List<Declaration> members = new ArrayList<>();
        do {
            tokens.recovering(() -> memberDeclaration(members, inBlock));
        } while (!tokens.at(TokenKind.RIGHT_BRACE) && !tokens.at(TokenKind.END));
        tokens.expect(TokenKind.RIGHT_BRACE);
        tokens.leave(outer);
        return members;
    }

    private void memberDeclaration(List<Declaration> members, boolean inBlock) {
        Qualifiers qualifiers = qualifiers();
        if (tokens.word() == Keyword.Kind.STRUCT
                && (inBlock || checker.dialect().version() != 110)) {
            checker.log().error(tokens.position(), "a structure cannot be defined inside a structure or a block");
        }
        GlslType base = type();
        do {
            Token name = tokens.name();
            Declaration member = checker.types().member(name, dimensions(base), qualifiers.copy());
            checker.watcher().declaredMember(member);
            members.add(member);
        } while (tokens.accept(TokenKind.COMMA));
        tokens.expect(TokenKind.SEMICOLON);
    }

    /** After an opening parenthesis, takes {@code )} or {@code void)}. */
    boolean acceptEmptyList() {
        if (tokens.peek().text().equals("void") && tokens.peekSecond().kind() == TokenKind.RIGHT_PARENTHESIS) {
            tokens.take();
        }
        return tokens.accept(TokenKind.RIGHT_PARENTHESIS);
    }
}
