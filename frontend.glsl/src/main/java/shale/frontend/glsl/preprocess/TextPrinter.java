package shale.frontend.glsl.preprocess;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.language.Dialect;
import shale.frontend.glsl.language.Extension;
import shale.frontend.glsl.language.Log;
import shale.ir.api.source.Positions;

/** Writes preprocessed tokens back as source that compiles to the same shader, with its lines where they were. */
public final class TextPrinter {
    /** A longer gap is written as a {@code #line}. */
    private static final int MAX_BLANK_LINES = 8;

    private final StringBuilder text = new StringBuilder();
    private final Dialect dialect;
    private final Log log;
    private String file;
    private int line = 1;
    private @Nullable Token previous;
    private boolean namesEnabled;

    private TextPrinter(String file, Dialect dialect, Log log) {
        this.file = file;
        this.dialect = dialect;
        this.log = log;
    }

    public static String print(Preprocessor preprocessor, Dialect dialect, Log log) {
        TextPrinter printer = new TextPrinter(log.files().name(0), dialect, log);
        preprocessor.onKeptDirective(printer::directive);
        for (Token token = preprocessor.next(); token.kind() != TokenKind.END; token = preprocessor.next()) {
            printer.moveTo(token);
            printer.write(token);
        }
        printer.endLine();
        return printer.text.toString();
    }

    private void directive(List<Token> tokens) {
        endLine();
        if (!tokens.get(0).text().equals("version")) {
            moveTo(tokens.get(0));
        }
        text.append('#');
        tokens.subList(0, tokens.size() - 1).forEach(this::write);
        endLine();
    }

    private void moveTo(Token token) {
        long position = log.resolve(token.position());
        String wantedFile = log.files().name(Positions.file(position));
        int wantedLine = log.files().reportedLine(position);
        boolean sameFile = wantedFile.equals(file);
        if (sameFile && wantedLine == line) {
            return;
        }
        endLine();
        if (sameFile && wantedLine >= line && wantedLine <= line + MAX_BLANK_LINES) {
            text.append("\n".repeat(wantedLine - line));
        } else {
            if (!sameFile && !namesEnabled) {
                text.append("#extension ")
                        .append(Extension.GOOGLE_cpp_style_line_directive)
                        .append(" : enable\n");
                namesEnabled = true;
            }
            text.append("#line ").append(wantedLine - Preprocessor.lineDirectiveOffset(dialect));
            text.append(sameFile ? "" : " \"" + wantedFile + "\"").append('\n');
        }
        file = wantedFile;
        line = wantedLine;
        text.append(" ".repeat(Math.max(Positions.column(position) - 1, 0)));
    }

    private void write(Token token) {
        if (previous != null && (token.spaced() || mightFuse(previous, token))) {
            text.append(' ');
        }
        text.append(token.text());
        previous = token;
    }

    /** Tokens that only macros brought together must not read as one. */
    private static boolean mightFuse(Token left, Token right) {
        boolean adjacent = left.position() > 0 && left.position() + left.text().length() == right.position();
        return !adjacent && !standsAlone(left) && !standsAlone(right);
    }

    private static boolean standsAlone(Token token) {
        return "()[]{},;".contains(token.text());
    }

    private void endLine() {
        if (previous != null) {
            text.append('\n');
            line++;
            previous = null;
        }
    }
}
