package shale.frontend.glsl.preprocess;

import java.util.Arrays;
import shale.frontend.glsl.language.Log;
import shale.ir.api.source.Positions;

/** Splits one file into tokens. Continued lines are joined first, and the joins remembered to keep positions true. */
final class Lexer {
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    /** Newlines after the text, so that scanning needs no bounds checks of its own. */
    private static final int PADDING = 3;

    private final String source;
    private final Names names;
    private final Log log;
    private final char[] text;
    private int end;
    private int[] joins = {Integer.MAX_VALUE};
    private int nextJoin;
    private int file;
    private int offset;
    private int line = 1;
    private int lineStart;
    private boolean atLineStart = true;
    private boolean startedLine;

    /** Takes text that {@link #normalize} has seen. */
    Lexer(String source, int file, Names names, Log log) {
        this.source = source;
        this.file = file;
        this.names = names;
        this.log = log;
        text = new char[source.length() + PADDING];
        joinLines();
        Arrays.fill(text, end, end + PADDING, '\n');
    }

    /** Drops a byte order mark and makes every line end in a line feed. */
    static String normalize(String raw) {
        String text = raw.startsWith(BYTE_ORDER_MARK) ? raw.substring(1) : raw;
        return text.indexOf('\r') < 0 ? text : text.replace("\r\n", "\n").replace('\r', '\n');
    }

    private void joinLines() {
        int from = 0;
        int count = 0;
        for (int at = source.indexOf('\\'); at >= 0; at = source.indexOf('\\', at + 1)) {
            if (source.startsWith("\n", at + 1)) {
                source.getChars(from, at, text, end);
                end += at - from;
                from = at + 2;
                if (count + 1 == joins.length) {
                    joins = Arrays.copyOf(joins, joins.length * 4);
                }
                joins[count++] = end;
            }
        }
        joins[count] = Integer.MAX_VALUE;
        source.getChars(from, source.length(), text, end);
        end += source.length() - from;
    }

    String source() {
        return source;
    }

    int file() {
        return file;
    }

    void setFile(int view) {
        file = view;
    }

    /** Whether the token just read was the first of its line. */
    boolean startedLine() {
        return startedLine;
    }

    long position() {
        while (joins[nextJoin] <= offset) {
            line++;
            lineStart = Math.max(lineStart, joins[nextJoin++]);
        }
        return Positions.of(file, line, offset - lineStart + 1);
    }

    Token next() {
        return next(true);
    }

    /** The next token of a directive, or an end token at the end of its line. */
    Token nextInLine() {
        return next(false);
    }

    private Token next(boolean acrossLines) {
        int before = offset;
        skipSpace(acrossLines);
        long position = position();
        char first = text[offset];
        if (first == '\n') {
            return Token.end(position);
        }
        startedLine = atLineStart;
        atLineStart = false;
        boolean spaced = offset != before;
        int start = offset;
        if (isLetter(first)) {
            return new Token(TokenKind.IDENTIFIER, scanWord(start, 0), position, spaced, false);
        }
        if (isDigit(first) || (first == '.' && isDigit(text[start + 1]))) {
            skipNumber();
            return new Token(TokenKind.NUMBER, scanWord(start, hash(start)), position, spaced, false);
        }
        offset++;
        TokenKind kind = punctuator(first);
        boolean spelled = kind == TokenKind.STRING || kind == TokenKind.STRAY;
        return new Token(
                kind, spelled ? names.intern(text, start, offset, hash(start)) : null, position, spaced, false);
    }

    private void skipSpace(boolean acrossLines) {
        while (true) {
            char c = text[offset];
            if (c == ' ' || c == '\t' || c == '\f' || c == '\u000B') {
                offset++;
            } else if (c == '\n' && acrossLines && offset < end) {
                newLine();
                atLineStart = true;
            } else if (c != '/' || !skipComment()) {
                return;
            }
        }
    }

    private void newLine() {
        lineStart = ++offset;
        line++;
    }

    /** At a slash, skips the comment that it starts, if it starts one. */
    private boolean skipComment() {
        if (text[offset + 1] == '/') {
            int at = offset;
            while (text[at] != '\n') {
                at++;
            }
            offset = at;
            return true;
        }
        if (text[offset + 1] != '*') {
            return false;
        }
        long opening = position();
        offset += 2;
        while (text[offset] != '*' || text[offset + 1] != '/') {
            if (offset >= end) {
                throw log.fatal(opening, "this comment is never closed");
            }
            if (text[offset] == '\n') {
                newLine();
            } else {
                offset++;
            }
        }
        offset += 2;
        return true;
    }

    /** Skips the rest of the line without making tokens. */
    void skipLine() {
        while (true) {
            int at = offset;
            while (text[at] != '\n' && text[at] != '/') {
                at++;
            }
            offset = at;
            if (text[at] == '\n') {
                return;
            }
            if (!skipComment()) {
                offset++;
            }
        }
    }

    /** Skips to just after the {@code #} of the next directive. Returns false if the file ends first. */
    boolean skipToDirective() {
        do {
            skipLine();
            skipSpace(true);
        } while (offset < end && text[offset] != '#');
        if (offset >= end) {
            return false;
        }
        offset++;
        atLineStart = false;
        return true;
    }

    /** The rest of the line as it is written. */
    String restOfLine() {
        int start = offset;
        skipLine();
        return new String(text, start, offset - start).strip();
    }

    private Name scanWord(int start, int hashSoFar) {
        int hash = hashSoFar;
        int at = offset;
        for (char c = text[at]; isLetter(c) || isDigit(c); c = text[++at]) {
            hash = hash * 31 + c;
        }
        offset = at;
        return names.intern(text, start, at, hash);
    }

    private int hash(int start) {
        int hash = 0;
        for (int i = start; i < offset; i++) {
            hash = hash * 31 + text[i];
        }
        return hash;
    }

    /** Skips the digits, point and exponent. Hexadecimal digits and suffixes then scan as a word. */
    private void skipNumber() {
        skipDigits();
        if (accept('.')) {
            skipDigits();
        }
        if (text[offset] == 'e' || text[offset] == 'E') {
            boolean signed = text[offset + 1] == '+' || text[offset + 1] == '-';
            if (signed && isDigit(text[offset + 2])) {
                offset += 2;
            }
        }
    }

    private void skipDigits() {
        while (isDigit(text[offset])) {
            offset++;
        }
    }

    private TokenKind punctuator(char first) {
        return switch (first) {
            case '(' -> TokenKind.LEFT_PARENTHESIS;
            case ')' -> TokenKind.RIGHT_PARENTHESIS;
            case '[' -> TokenKind.LEFT_BRACKET;
            case ']' -> TokenKind.RIGHT_BRACKET;
            case '{' -> TokenKind.LEFT_BRACE;
            case '}' -> TokenKind.RIGHT_BRACE;
            case '.' -> TokenKind.DOT;
            case ',' -> TokenKind.COMMA;
            case ':' -> TokenKind.COLON;
            case ';' -> TokenKind.SEMICOLON;
            case '?' -> TokenKind.QUESTION;
            case '~' -> TokenKind.TILDE;
            case '#' -> accept('#') ? TokenKind.PASTE : TokenKind.HASH;
            case '=' -> withEquals(TokenKind.ASSIGN, TokenKind.EQUAL);
            case '!' -> withEquals(TokenKind.NOT, TokenKind.NOT_EQUAL);
            case '*' -> withEquals(TokenKind.STAR, TokenKind.STAR_ASSIGN);
            case '/' -> withEquals(TokenKind.SLASH, TokenKind.SLASH_ASSIGN);
            case '%' -> withEquals(TokenKind.PERCENT, TokenKind.PERCENT_ASSIGN);
            case '+' -> accept('+') ? TokenKind.INCREMENT : withEquals(TokenKind.PLUS, TokenKind.PLUS_ASSIGN);
            case '-' -> accept('-') ? TokenKind.DECREMENT : withEquals(TokenKind.MINUS, TokenKind.MINUS_ASSIGN);
            case '&' -> accept('&') ? TokenKind.AND : withEquals(TokenKind.AMPERSAND, TokenKind.AMPERSAND_ASSIGN);
            case '|' -> accept('|') ? TokenKind.OR : withEquals(TokenKind.BAR, TokenKind.BAR_ASSIGN);
            case '^' -> accept('^') ? TokenKind.XOR : withEquals(TokenKind.CARET, TokenKind.CARET_ASSIGN);
            case '<' ->
                accept('<')
                        ? withEquals(TokenKind.SHIFT_LEFT, TokenKind.SHIFT_LEFT_ASSIGN)
                        : withEquals(TokenKind.LESS, TokenKind.LESS_EQUAL);
            case '>' ->
                accept('>')
                        ? withEquals(TokenKind.SHIFT_RIGHT, TokenKind.SHIFT_RIGHT_ASSIGN)
                        : withEquals(TokenKind.GREATER, TokenKind.GREATER_EQUAL);
            case '"' -> string();
            default -> stray(first);
        };
    }

    private TokenKind withEquals(TokenKind without, TokenKind with) {
        return accept('=') ? with : without;
    }

    private TokenKind string() {
        int at = offset;
        while (text[at] != '"' && text[at] != '\n') {
            at++;
        }
        if (text[at] == '\n') {
            return TokenKind.STRAY;
        }
        offset = at + 1;
        return TokenKind.STRING;
    }

    private TokenKind stray(char first) {
        if (Character.isSurrogatePair(first, text[offset])) {
            offset++;
        }
        return TokenKind.STRAY;
    }

    private boolean accept(char expected) {
        boolean found = text[offset] == expected;
        if (found) {
            offset++;
        }
        return found;
    }

    private static boolean isLetter(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
