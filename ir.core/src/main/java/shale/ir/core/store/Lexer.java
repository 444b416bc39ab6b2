package shale.ir.core.store;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Splits the text form into tokens. It refuses nothing: what is wrong is left for the parser to name. */
final class Lexer {
    private static final char BYTE_ORDER_MARK = '\ufeff';

    private Lexer() {}

    /** Drops comments and empty lines. Every other line ends in {@link Token#LINE_END}. */
    static List<Token> split(String text) {
        List<Token> tokens = new ArrayList<>();
        int number = 0;
        for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); ) {
            splitLine(lines.next(), ++number, tokens);
        }
        return tokens;
    }

    private static void splitLine(String line, int number, List<Token> tokens) {
        int before = tokens.size();
        int at = 0;
        while (at < line.length() && !line.startsWith("//", at)) {
            char first = line.charAt(at);
            int end = first == '"' ? endOfString(line, at) : isWordPart(first) ? endOfWord(line, at) : at + 1;
            if (!Character.isWhitespace(first) && first != BYTE_ORDER_MARK) {
                tokens.add(new Token(line.substring(at, end), number, at + 1));
            }
            at = end;
        }
        if (tokens.size() > before) {
            tokens.add(new Token(Token.LINE_END, number, at + 1));
        }
    }

    private static int endOfString(String line, int start) {
        int at = start + 1;
        while (at < line.length() && line.charAt(at) != '"') {
            at += line.charAt(at) == '\\' ? 2 : 1;
        }
        return Math.min(at + 1, line.length());
    }

    private static int endOfWord(String line, int start) {
        int at = start;
        while (at < line.length() && isWordPart(line.charAt(at))) {
            at++;
        }
        return at;
    }

    static boolean isWordPart(char character) {
        return (character < 128 && Character.isLetterOrDigit(character)) || "_.%@-".indexOf(character) >= 0;
    }

    /** A string token for any text. */
    static String quote(String text) {
        return '"'
                + text.replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r")
                + '"';
    }
}
