package shale.frontend.glsl.preprocess;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.language.Dialect;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.language.Limit;
import shale.frontend.glsl.language.Log;
import shale.frontend.glsl.language.Spelling;
import shale.frontend.glsl.language.Stages;
import shale.ir.api.Stage;
import shale.ir.api.service.FrontendContext;
import shale.ir.api.service.Source;
import shale.ir.api.source.CompileException;
import shale.ir.api.source.Positions;

/** Gives the tokens of a compilation unit one at a time, running directives as it meets them. */
public final class Preprocessor {
    /** What GLSL takes a source without a {@code #version} to be. */
    public static final int DEFAULT_VERSION = 110;

    private static final List<String> DIRECTIVES = List.of(
            "define",
            "undef",
            "if",
            "ifdef",
            "ifndef",
            "elif",
            "else",
            "endif",
            "error",
            "pragma",
            "extension",
            "version",
            "line",
            "include");

    /** An open {@code #if}. */
    private static final class Conditional {
        final long position;
        boolean taken;
        boolean inElse;

        Conditional(long position) {
            this.position = position;
        }
    }

    private final Names names = new Names();
    private final Deque<Conditional> conditionals = new ArrayDeque<>();
    private final Dialect dialect;
    private final Log log;
    private final IncludeStack files;
    private final MacroTable macros;
    private final MacroExpander expander;
    private final LanguageDirectives language;
    private final long start;
    private Consumer<List<Token>> keptDirectives = line -> {};
    private int defaultVersion = DEFAULT_VERSION;
    private boolean versionSettled;
    private boolean afterCode;
    private int openBraces;

    public Preprocessor(Source source, FrontendContext context, Dialect dialect, Log log) {
        this.dialect = dialect;
        this.log = log;
        files = new IncludeStack(source, context.includes(), names, log);
        start = lexer().position();
        macros = new MacroTable(dialect, log);
        expander = new MacroExpander(new Input(), names, log);
        language = new LanguageDirectives(dialect, log, source.stage() != null);
        Stage stage =
                source.stage() != null ? source.stage() : Stages.named(Stages.extension(source.name()), log, start);
        if (stage != null) {
            dialect.setStage(stage);
        }
        defineAll(context.defines());
    }

    private void defineAll(Map<String, String> defines) {
        if (defines.isEmpty()) {
            return;
        }
        StringBuilder text = new StringBuilder();
        new TreeMap<>(defines)
                .forEach((name, value) ->
                        text.append((name + " " + value).replace('\n', ' ')).append(" \n"));
        int file = log.addFile("<command line>", text.toString(), Positions.NONE);
        Lexer lexer = new Lexer(text.toString(), file, names, log);
        for (Token name = lexer.next(); name.kind() != TokenKind.END; name = lexer.next()) {
            if (isMacroName(name)) {
                macros.define(name, lexer);
            }
            lexer.skipLine();
        }
    }

    /** The next token, or an end token ever after. */
    public Token next() {
        Token token = expander.next();
        if (token.kind() == TokenKind.LEFT_BRACE) {
            openBraces++;
        } else if (token.kind() == TokenKind.RIGHT_BRACE) {
            openBraces--;
        }
        return token;
    }

    /** Sets the version for the case that the source names none. */
    public void assumeVersion(int version) {
        defaultVersion = version;
    }

    public Names names() {
        return names;
    }

    /** The position of the source's first character. */
    public long start() {
        return start;
    }

    /** Passes on the directives that preprocessed text must keep, from the directive's name to its end token. */
    void onKeptDirective(Consumer<List<Token>> listener) {
        keptDirectives = listener;
    }

    private final class Input implements MacroExpander.Input {
        @Override
        public Token nextFromFile() {
            while (true) {
                Token token = lexer().next();
                if (token.kind() == TokenKind.HASH && lexer().startedLine()) {
                    directive(lexer().nextInLine());
                } else if (token.kind() != TokenKind.END || !leaveFile()) {
                    settleVersion();
                    afterCode = true;
                    return token;
                }
            }
        }

        @Override
        public @Nullable String predefinedValue(Token use) {
            int line = Positions.line(log.resolve(use.position())) + files.current().lineShift;
            return macros.predefinedValue(use, line, files.current().sourceNumber);
        }
    }

    private Lexer lexer() {
        return files.current().lexer;
    }

    private boolean leaveFile() {
        if (conditionals.size() > files.current().conditionalDepth) {
            throw unclosed();
        }
        return files.leave();
    }

    private CompileException unclosed() {
        return log.fatal(conditionals.getFirst().position, "this conditional has no '#endif'");
    }

    private void settleVersion() {
        if (!versionSettled) {
            versionSettled = true;
            dialect.setVersion(defaultVersion, "", start);
        }
    }

    private void directive(Token name) {
        if (name.kind() == TokenKind.END) {
            return;
        }
        if (!name.text().equals("version")) {
            settleVersion();
        }
        switch (name.text()) {
            case "define" -> define();
            case "undef" -> undefine();
            case "if", "ifdef", "ifndef" -> beginConditional(name);
            case "elif", "else", "endif" -> endTakenGroup(name);
            case "include" -> include();
            case "line" -> line();
            case "version" -> version(name);
            case "extension" -> language.extension(keep(name, restOfLine()));
            case "pragma" -> pragma(name);
            case "error" -> throw log.fatal(name.position(), "#error " + lexer().restOfLine());
            default -> {
                log.error(
                        name.position(),
                        "unknown directive " + name.describe() + Spelling.suggestion(name.text(), DIRECTIVES));
                lexer().skipLine();
            }
        }
    }

    /** The remaining tokens of a directive, closed by an end token. */
    private List<Token> restOfLine() {
        List<Token> line = new ArrayList<>();
        Token token;
        do {
            token = lexer().nextInLine();
            line.add(token);
            log.enforce(Limit.TOKENS, line.size(), token.position());
        } while (token.kind() != TokenKind.END);
        return line;
    }

    private List<Token> keep(Token name, List<Token> line) {
        List<Token> whole = new ArrayList<>(line);
        whole.add(0, name);
        keptDirectives.accept(whole);
        return line;
    }

    private void expectEndOfLine() {
        Token token = lexer().nextInLine();
        if (token.kind() != TokenKind.END) {
            log.error(token.position(), "unexpected " + token.describe() + " at the end of a directive");
            lexer().skipLine();
        }
    }

    private boolean isMacroName(Token token) {
        if (token.kind() != TokenKind.IDENTIFIER) {
            log.error(token.position(), "expected a macro name");
        }
        return token.kind() == TokenKind.IDENTIFIER;
    }

    private void define() {
        Token name = lexer().nextInLine();
        if (isMacroName(name) && macros.checkChangeable(name)) {
            macros.define(name, lexer());
        }
        lexer().skipLine();
    }

    private void undefine() {
        Token name = lexer().nextInLine();
        if (isMacroName(name) && macros.checkChangeable(name)) {
            name.name().macro = null;
            expectEndOfLine();
        }
        lexer().skipLine();
    }

    private void version(Token name) {
        if (versionSettled) {
            throw log.fatal(name.position(), "'#version' must come first, before everything but comments");
        }
        versionSettled = true;
        language.version(keep(name, restOfLine()));
    }

    private void pragma(Token name) {
        List<Token> line = restOfLine();
        if (line.get(0).text().equals("once")) {
            files.markOnce();
        } else {
            language.pragma(keep(name, line), afterCode, openBraces > 0);
        }
    }

    private void include() {
        Token first = lexer().nextInLine();
        boolean angled = first.kind() == TokenKind.LESS;
        String name;
        if (angled) {
            String rest = lexer().restOfLine();
            name = rest.substring(0, Math.max(rest.indexOf('>'), 0));
        } else {
            List<Token> line = new ArrayList<>(restOfLine());
            line.add(0, first);
            List<Token> expanded = first.kind() == TokenKind.END ? List.of() : expander.expandAll(line);
            name = expanded.size() == 1 && expanded.get(0).kind() == TokenKind.STRING ? unquoted(expanded.get(0)) : "";
        }
        if (name.isEmpty()) {
            throw log.fatal(first.position(), "expected \"FILE\" or <FILE> after '#include'");
        }
        files.include(name, angled, first.position(), conditionals.size());
    }

    private static String unquoted(Token string) {
        return string.text().substring(1, string.text().length() - 1);
    }

    private void line() {
        Condition operands = expression();
        int number = (int) operands.evaluate();
        String name = null;
        if (operands.peek().kind() == TokenKind.STRING) {
            if (dialect.isStrict()) {
                dialect.require(Feature.LINE_NAMES, operands.peek().position(), "a file name in '#line'");
            }
            name = unquoted(operands.take());
        } else if (operands.peek().kind() != TokenKind.END) {
            files.current().sourceNumber = (int) operands.evaluate();
        }
        if (operands.finish()) {
            files.renumber(number + lineDirectiveOffset(dialect), name);
        }
    }

    /** Before GLSL 3.30, {@code #line} gave the number of its own line and not of the next. */
    static int lineDirectiveOffset(Dialect dialect) {
        return dialect.isAtLeast(330, 100) ? 0 : 1;
    }

    private Condition expression() {
        return new Condition(restOfLine(), expander, macros::isDefined, dialect, log);
    }

    private boolean holds(Token directive) {
        if (directive.text().endsWith("if")) {
            Condition condition = expression();
            boolean value = condition.evaluate() != 0;
            return condition.finish() && value;
        }
        Token name = lexer().nextInLine();
        if (!isMacroName(name)) {
            return false;
        }
        expectEndOfLine();
        return macros.isDefined(name) == directive.text().equals("ifdef");
    }

    private void beginConditional(Token directive) {
        Conditional conditional = new Conditional(directive.position());
        conditionals.push(conditional);
        conditional.taken = holds(directive);
        if (!conditional.taken) {
            skipGroups();
        }
    }

    private void endTakenGroup(Token directive) {
        if (conditionals.size() == files.current().conditionalDepth) {
            log.error(directive.position(), "'#" + directive.text() + "' has no '#if' before it");
            lexer().skipLine();
        } else if (!resumesAt(directive)) {
            skipGroups();
        }
    }

    /** Skips text until a group of the innermost conditional is taken, or the conditional ends. */
    private void skipGroups() {
        int nested = 0;
        while (lexer().skipToDirective()) {
            Token directive = lexer().nextInLine();
            switch (directive.text()) {
                case "if", "ifdef", "ifndef" -> nested++;
                case "elif", "else", "endif" -> {
                    if (nested == 0 && resumesAt(directive)) {
                        return;
                    }
                    if (directive.text().equals("endif")) {
                        nested--;
                    }
                }
                default -> {}
            }
        }
        throw unclosed();
    }

    /** Runs an {@code #elif}, {@code #else} or {@code #endif}, and says whether the text after it counts. */
    private boolean resumesAt(Token directive) {
        if (directive.text().equals("endif")) {
            conditionals.pop();
            expectEndOfLine();
            return true;
        }
        Conditional conditional = conditionals.getFirst();
        if (conditional.inElse) {
            log.error(directive.position(), "'#" + directive.text() + "' cannot follow '#else'");
        }
        conditional.inElse = directive.text().equals("else");
        if (conditional.inElse) {
            expectEndOfLine();
        }
        boolean resumes = !conditional.taken && (conditional.inElse || holds(directive));
        conditional.taken |= resumes;
        return resumes;
    }
}
