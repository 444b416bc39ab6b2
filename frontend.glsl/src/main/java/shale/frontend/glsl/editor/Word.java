package shale.frontend.glsl.editor;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import shale.ir.api.editor.Cursor;
import shale.ir.api.source.Positions;

/** The letters and digits that touch a cursor, which may be none. The indices count from 0. */
record Word(List<String> lines, int line, int start, int end) {
    /** Finds nothing in a number or outside the text. */
    static Optional<Word> at(String text, Cursor cursor) {
        List<String> lines = List.of(text.split("\r\n|\r|\n", -1));
        if (cursor.line() < 1 || cursor.line() > lines.size() || cursor.column() < 1) {
            return Optional.empty();
        }
        String line = lines.get(cursor.line() - 1);
        int start = Math.min(cursor.column() - 1, line.length());
        int end = start;
        while (start > 0 && isWordCharacter(line.charAt(start - 1))) {
            start--;
        }
        while (end < line.length() && isWordCharacter(line.charAt(end))) {
            end++;
        }
        boolean number = start < end && Character.isDigit(line.charAt(start));
        return number ? Optional.empty() : Optional.of(new Word(lines, cursor.line() - 1, start, end));
    }

    private static boolean isWordCharacter(char character) {
        return character == '_' || (character < 128 && Character.isLetterOrDigit(character));
    }

    String text() {
        return lines.get(line).substring(start, end);
    }

    /** The position that its token has. The document is always the first file. */
    long position() {
        return Positions.of(0, line + 1, start + 1);
    }

    /** The whole text, with another word in this one's place. */
    String replacedBy(String other) {
        List<String> changed = new ArrayList<>(lines);
        changed.set(
                line,
                new StringBuilder(lines.get(line)).replace(start, end, other).toString());
        return String.join("\n", changed);
    }
}
