package shale.frontend.glsl.preprocess;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.language.Limit;
import shale.frontend.glsl.language.Log;

/**
 * Replaces macros in a stream of tokens. Replacement lists wait on a stack and are rescanned as they are read; a macro
 * is switched off while its list is on the stack, which is what ends self-reference.
 */
final class MacroExpander {
    /** Where tokens come from, and what the implementation defines. */
    interface Input {
        /** The next token of the files, after directives. */
        Token nextFromFile();

        /** The value of a predefined macro at a use, or null if the name is not one. */
        @Nullable
        String predefinedValue(Token use);
    }

    private static final class Pending {
        final List<Token> tokens;
        final @Nullable Macro macro;
        final @Nullable Pending below;
        int next;

        Pending(List<Token> tokens, @Nullable Macro macro, @Nullable Pending below) {
            this.tokens = tokens;
            this.macro = macro;
            this.below = below;
        }
    }

    private final Input input;
    private final Names names;
    private final Log log;
    private @Nullable Pending pending;
    private int tokenCount;
    private int depth;

    MacroExpander(Input input, Names names, Log log) {
        this.input = input;
        this.names = names;
        this.log = log;
    }

    /** The next token after expansion. */
    Token next() {
        while (true) {
            Token token = nextUnexpanded();
            if (token.kind() != TokenKind.IDENTIFIER || token.inert()) {
                return token;
            }
            Macro macro = token.name().macro;
            if (macro == null) {
                return token.name().maybePredefined ? predefined(token) : token;
            }
            if (!expand(token, macro)) {
                return token;
            }
        }
    }

    Token nextUnexpanded() {
        for (Pending top = pending; top != null; top = pending) {
            if (top.next < top.tokens.size()) {
                return counted(guarded(top.tokens.get(top.next++)));
            }
            if (top.macro != null) {
                top.macro.expanding = false;
            }
            pending = top.below;
        }
        return counted(input.nextFromFile());
    }

    private Token counted(Token token) {
        log.enforce(Limit.TOKENS, ++tokenCount, token.position());
        return token;
    }

    private static Token guarded(Token token) {
        Macro macro = token.kind() == TokenKind.IDENTIFIER ? token.name().macro : null;
        if (macro == null || !macro.expanding) {
            return token;
        }
        return new Token(token.kind(), token.spelling(), token.position(), token.spaced(), true);
    }

    /** Makes a list that closes with an end token the next thing read. The caller reads through that token. */
    void push(List<Token> tokens) {
        pending = new Pending(tokens, null, pending);
    }

    /** Expands a list that closes with an end token, apart from what surrounds it. The result has no end token. */
    List<Token> expandAll(List<Token> tokens) {
        log.enforce(Limit.NESTING, ++depth, tokens.get(0).position());
        push(tokens);
        List<Token> result = new ArrayList<>(tokens.size());
        for (Token token = next(); token.kind() != TokenKind.END; token = next()) {
            result.add(token);
        }
        depth--;
        return result;
    }

    private Token predefined(Token use) {
        String value = input.predefinedValue(use);
        return value == null
                ? use
                : new Token(TokenKind.NUMBER, names.intern(value), use.position(), use.spaced(), false);
    }

    /** Puts a macro's replacement on the stack. Returns false if it needs arguments and none follow. */
    private boolean expand(Token use, Macro macro) {
        List<List<Token>> arguments = List.of();
        if (macro.parameters != null) {
            Token following = nextUnexpanded();
            if (following.kind() != TokenKind.LEFT_PARENTHESIS) {
                push(List.of(following));
                return false;
            }
            arguments = arguments(use, macro.parameters.size());
        }
        pending = new Pending(substitute(use, macro, arguments), macro, pending);
        macro.expanding = true;
        return true;
    }

    /** Reads the arguments, each closed with an end token. */
    private List<List<Token>> arguments(Token use, int expected) {
        List<List<Token>> arguments = new ArrayList<>(expected);
        List<Token> argument = new ArrayList<>();
        for (int open = 1; open > 0; ) {
            Token token = nextUnexpanded();
            switch (token.kind()) {
                case END ->
                    throw log.fatal(
                            use.position(), "the arguments of macro " + use.describe() + " have no closing ')'");
                case LEFT_PARENTHESIS -> open++;
                case RIGHT_PARENTHESIS -> open--;
                default -> {}
            }
            if (open == 0 || (open == 1 && token.kind() == TokenKind.COMMA)) {
                argument.add(Token.end(token.position()));
                arguments.add(argument);
                argument = new ArrayList<>();
            } else {
                argument.add(token);
            }
        }
        int given = expected == 0 && arguments.size() == 1 && arguments.get(0).size() == 1 ? 0 : arguments.size();
        if (given != expected) {
            throw log.fatal(
                    use.position(), "macro " + use.describe() + " takes " + expected + " argument(s), not " + given);
        }
        return arguments;
    }

    private List<Token> substitute(Token use, Macro macro, List<List<Token>> arguments) {
        long position = log.expansion(use.text(), macro.position, use.position());
        List<Token> body = macro.body;
        List<Token> result = new ArrayList<>(body.size());
        List<@Nullable List<Token>> expanded = new ArrayList<>(Collections.nCopies(arguments.size(), null));
        int operandStart = 0;
        for (int i = 0; i < body.size(); i++) {
            Token token = body.get(i);
            if (token.kind() == TokenKind.PASTE) {
                continue;
            }
            boolean afterPaste = isPaste(body, i - 1);
            int start = result.size();
            int parameter = macro.parameterIndex(token);
            if (parameter < 0) {
                result.add(token.at(position, i == 0 ? use.spaced() : token.spaced()));
            } else if (afterPaste || isPaste(body, i + 1)) {
                List<Token> argument = arguments.get(parameter);
                result.addAll(argument.subList(0, argument.size() - 1));
            } else {
                if (expanded.get(parameter) == null) {
                    expanded.set(parameter, expandAll(arguments.get(parameter)));
                }
                result.addAll(expanded.get(parameter));
            }
            log.enforce(Limit.TOKENS, (long) tokenCount + result.size(), use.position());
            if (!afterPaste) {
                operandStart = start;
            } else if (operandStart < start && start < result.size()) {
                result.set(start - 1, paste(result.get(start - 1), result.remove(start), position));
            }
        }
        return result;
    }

    private static boolean isPaste(List<Token> body, int index) {
        return index >= 0 && index < body.size() && body.get(index).kind() == TokenKind.PASTE;
    }

    private Token paste(Token left, Token right, long position) {
        String text = left.text() + right.text();
        tokenCount += text.length();
        Lexer lexer = new Lexer(text, 0, names, log);
        Token pasted = text.startsWith("/*") ? left : lexer.next();
        if (!pasted.text().equals(text)) {
            log.error(position, "pasting " + left.describe() + " and " + right.describe() + " does not give one token");
            return left;
        }
        return pasted.at(position, left.spaced());
    }
}
