package shale.opt.algebraic.syntax;

import shale.ir.api.source.CompileException;
import shale.ir.api.source.Location;

/** Reads the words and signs of one line. It always rests on one, or at the end; a comment counts as the end. */
final class Cursor {
    private final Location line;
    private final String text;
    private final int end;
    private int at;

    Cursor(Location line) {
        this.line = line;
        text = line.sourceLine();
        int comment = text.indexOf("//");
        end = comment < 0 ? text.length() : comment;
        advance(0);
    }

    int offset() {
        return at;
    }

    boolean atEnd() {
        return at == end;
    }

    boolean sees(String sign) {
        return at < end && text.startsWith(sign, at);
    }

    boolean accept(String sign) {
        boolean seen = sees(sign);
        if (seen) {
            advance(sign.length());
        }
        return seen;
    }

    boolean acceptWord(String word) {
        return wordEnd() == at + word.length() && accept(word);
    }

    void expect(String sign) {
        if (!accept(sign)) {
            throw expected("'" + sign + "'");
        }
    }

    /** The next name or number, which may hold dots and dashes, without taking it; empty if there is none. */
    String peek() {
        return text.substring(at, wordEnd());
    }

    String word(String what) {
        String word = peek();
        if (word.isEmpty()) {
            throw expected(what);
        }
        advance(word.length());
        return word;
    }

    String since(int offset) {
        return text.substring(offset, at).strip();
    }

    CompileException expected(String what) {
        String word = atEnd() || !peek().isEmpty() ? peek() : Character.toString(text.codePointAt(at));
        return error(at, "expected " + what + ", found " + (atEnd() ? "the end of the line" : "'" + word + "'"));
    }

    CompileException error(int offset, String message) {
        return new CompileException(new Location(line.file(), line.line(), offset + 1, text), message);
    }

    private int wordEnd() {
        int stop = at;
        while (stop < end && isWordPart(text.charAt(stop))) {
            stop++;
        }
        return stop;
    }

    private static boolean isWordPart(char c) {
        return c < 128 && (Character.isLetterOrDigit(c) || c == '_' || c == '.' || c == '-' || c == '+');
    }

    private void advance(int count) {
        at += count;
        while (at < end && text.charAt(at) <= ' ') {
            at++;
        }
    }
}
