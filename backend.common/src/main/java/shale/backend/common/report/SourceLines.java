package shale.backend.common.report;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import shale.ir.api.source.Location;
import shale.ir.api.source.Positions;
import shale.ir.api.source.SourceFiles;

/** Follows the positions of a listing's instructions, and gives a comment wherever the source line changes. */
public final class SourceLines {
    private final SourceFiles sources;
    private final Map<Long, String> comments = new HashMap<>();
    private long shown = Positions.NONE;

    public SourceLines(SourceFiles sources) {
        this.sources = sources;
    }

    public Optional<String> at(long position) {
        long line = Positions.of(Positions.file(position), Positions.line(position), 1);
        if (position == Positions.NONE || line == shown) {
            return Optional.empty();
        }
        shown = line;
        return Optional.of(comments.computeIfAbsent(line, key -> describe(sources.locate(key))));
    }

    /** A control character in a file's name or text could end the comment. */
    private static String describe(Location location) {
        String text = location.file() + ":" + location.line() + ": "
                + location.sourceLine().strip();
        return text.replaceAll("\\p{Cntrl}", " ").strip();
    }
}
