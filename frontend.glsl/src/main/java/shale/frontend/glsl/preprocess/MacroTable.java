package shale.frontend.glsl.preprocess;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.language.Dialect;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.language.Limit;
import shale.frontend.glsl.language.Log;
import shale.ir.api.service.Environment;

/** Defines and removes macros, and knows the ones that the implementation defines. */
final class MacroTable {
    private final Dialect dialect;
    private final Log log;

    MacroTable(Dialect dialect, Log log) {
        this.dialect = dialect;
        this.log = log;
    }

    /** Reads the rest of a {@code #define}. */
    void define(Token name, Lexer lexer) {
        Token token = lexer.nextInLine();
        List<Name> parameters = null;
        if (token.kind() == TokenKind.LEFT_PARENTHESIS && !token.spaced()) {
            parameters = parameters(lexer);
            token = lexer.nextInLine();
        }
        List<Token> body = new ArrayList<>();
        for (; token.kind() != TokenKind.END; token = lexer.nextInLine()) {
            if (token.kind() == TokenKind.HASH) {
                log.error(token.position(), "GLSL has no strings, so a macro cannot use '#'");
            } else {
                body.add(token);
            }
            log.enforce(Limit.TOKENS, body.size(), token.position());
        }
        if (!body.isEmpty()
                && (body.get(0).kind() == TokenKind.PASTE
                        || body.get(body.size() - 1).kind() == TokenKind.PASTE)) {
            log.error(name.position(), "'##' cannot stand at either end of a macro");
        }
        Macro macro = new Macro(parameters, body, name.position());
        Macro earlier = name.name().macro;
        if (earlier != null && !earlier.isSameAs(macro)) {
            log.error(
                    name.position(),
                    "macro " + name.describe() + " is defined again, differently",
                    List.of(log.note(earlier.position, "the earlier definition")));
        }
        name.name().macro = macro;
    }

    private List<Name> parameters(Lexer lexer) {
        List<Name> parameters = new ArrayList<>();
        Token token = lexer.nextInLine();
        if (token.kind() == TokenKind.RIGHT_PARENTHESIS) {
            return parameters;
        }
        while (token.kind() == TokenKind.IDENTIFIER && !parameters.contains(token.name())) {
            parameters.add(token.name());
            log.enforce(Limit.MACRO_PARAMETERS, parameters.size(), token.position());
            token = lexer.nextInLine();
            if (token.kind() == TokenKind.RIGHT_PARENTHESIS) {
                return parameters;
            }
            if (token.kind() != TokenKind.COMMA) {
                throw log.fatal(token.position(), "expected ',' or ')' after a macro parameter");
            }
            token = lexer.nextInLine();
        }
        throw log.fatal(token.position(), "expected the name of a new macro parameter");
    }

    /** Reports a name that a shader may neither define nor remove. */
    boolean checkChangeable(Token name) {
        String text = name.text();
        boolean reserved = text.startsWith("GL_")
                || text.equals("defined")
                || (text.startsWith("__") && predefinedValue(name, 0, 0) != null);
        if (reserved) {
            log.error(name.position(), "the macro name " + name.describe() + " is reserved");
        }
        return !reserved;
    }

    boolean isDefined(Token name) {
        if (name.name().macro != null) {
            return true;
        }
        if (name.text().equals("VULKAN") && dialect.environment() == Environment.ANY) {
            throw log.fatal(
                    name.position(), "this shader tests the VULKAN macro; choose with --env vulkan or --env opengl");
        }
        return name.name().maybePredefined && predefinedValue(name, 0, 0) != null;
    }

    /** The value of a macro that the implementation defines, or null. */
    @Nullable
    String predefinedValue(Token name, int line, int sourceNumber) {
        boolean profiled = dialect.isAtLeast(150, 0);
        return switch (name.text()) {
            case "__LINE__" -> Integer.toString(line);
            case "__FILE__" -> Integer.toString(sourceNumber);
            case "__VERSION__" -> Integer.toString(dialect.version());
            case "VULKAN" -> dialect.environment() == Environment.VULKAN ? "100" : null;
            case "GL_ES" -> flag(dialect.isEs());
            case "GL_es_profile" -> flag(dialect.isAtLeast(0, 300));
            case "GL_core_profile" -> flag(profiled);
            case "GL_compatibility_profile" -> flag(dialect.isCompatibilityProfile());
            case "GL_FRAGMENT_PRECISION_HIGH" -> flag(dialect.has(Feature.PRECISION));
            default -> flag(dialect.extension(name.text()) != null);
        };
    }

    private static @Nullable String flag(boolean defined) {
        return defined ? "1" : null;
    }
}
