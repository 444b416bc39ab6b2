package shale.ir.api.source;

import java.util.ArrayList;
import java.util.List;

/** The files that a shader's {@link Positions} refer to. */
public final class SourceFiles {
    private record File(String name, String text, int lineShift) {}

    private final List<File> files = new ArrayList<>();

    /** Adds a file and returns its index. The text may be empty where only the name is known. */
    public int add(String name, String text) {
        return add(name, text, 0);
    }

    /**
     * Adds a renumbered view of a text, as {@code #line} makes one.
     *
     * @param lineShift what is added to a position's line to give the line that is reported
     */
    public int add(String name, String text, int lineShift) {
        files.add(new File(name, text, lineShift));
        return files.size() - 1;
    }

    public int size() {
        return files.size();
    }

    public String name(int file) {
        return files.get(file).name();
    }

    /** A file's text, which is empty where only its name is known. */
    public String text(int file) {
        return files.get(file).text();
    }

    /** The line number that users see for a position. */
    public int reportedLine(long position) {
        return Positions.line(position) + files.get(Positions.file(position)).lineShift();
    }

    /** Resolves a position. {@link Positions#NONE} gives the start of the first file. */
    public Location locate(long position) {
        if (Positions.file(position) >= files.size()) {
            return new Location("<shader>", 1, 1, "");
        }
        long known = position == Positions.NONE ? Positions.of(0, 1, 1) : position;
        File file = files.get(Positions.file(known));
        String line = file.text()
                .lines()
                .skip(Math.max(0, Positions.line(known) - 1))
                .findFirst()
                .orElse("");
        return new Location(file.name(), reportedLine(known), Positions.column(known), line);
    }
}
