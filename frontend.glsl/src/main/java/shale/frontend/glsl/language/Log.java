package shale.frontend.glsl.language;

import java.util.ArrayList;
import java.util.List;
import shale.ir.api.source.CompileException;
import shale.ir.api.source.Diagnostic;
import shale.ir.api.source.Location;
import shale.ir.api.source.Positions;
import shale.ir.api.source.SourceFiles;

/**
 * Collects the messages about one stage and explains their positions.
 *
 * <p>A position is either one of {@link Positions} or, when negative, stands for a macro expansion. That lets every
 * message show its chain of macros although tokens and tree nodes hold one {@code long}.
 */
public final class Log {
    /** The sign bit of a position is taken, and includes must still find room after many {@code #line}s. */
    private static final int MAX_VIEWS = Positions.MAX_FILES / 2 - 2 * Limit.INCLUDES.maximum();

    private static final int MAX_WARNINGS = 100;
    private static final int MAX_CHAIN_NOTES = 12;

    private record Expansion(String macro, long definition, long site, long outermostSite) {}

    private final List<Diagnostic> diagnostics;
    private final SourceFiles files = new SourceFiles();
    private final List<Long> includeSites = new ArrayList<>();
    private final List<Expansion> expansions = new ArrayList<>();
    private boolean renumbering = true;
    private int errors;
    private long lastError = Positions.NONE;

    /** Messages go to a list that the stages of a program share. */
    public Log(List<Diagnostic> diagnostics) {
        this.diagnostics = diagnostics;
    }

    /** Keeps messages at their true lines whatever {@code #line} says, as an editor needs them. */
    public void ignoreRenumbering() {
        renumbering = false;
    }

    public SourceFiles files() {
        return files;
    }

    /** Registers a file, with the position of its {@code #include} or {@link Positions#NONE}. */
    public int addFile(String name, String text, long includeSite) {
        includeSites.add(includeSite);
        return files.add(name, text);
    }

    /** Registers a renumbered view of a file. When positions have no room for more, the numbering stays as it is. */
    public int addView(int file, String name, String text, int lineShift) {
        if (!renumbering || files.size() >= MAX_VIEWS) {
            return file;
        }
        includeSites.add(includeSites.get(file));
        return files.add(name, text, lineShift);
    }

    /** The position for the tokens of a macro's body when it is used at a site. */
    public long expansion(String macro, long definition, long site) {
        expansions.add(new Expansion(macro, definition, site, resolve(site)));
        return -expansions.size();
    }

    /** The place in a file that a position comes down to. */
    public long resolve(long position) {
        return position < 0 ? expansionAt(position).outermostSite : position;
    }

    private Expansion expansionAt(long position) {
        return expansions.get((int) -position - 1);
    }

    public int errorCount() {
        return errors;
    }

    public void error(long position, String message) {
        error(position, message, List.of());
    }

    /** Reports an error, unless the one before it was at the same place and so probably caused it. */
    public void error(long position, String message, List<Diagnostic> notes) {
        if (errors > 0 && position == lastError) {
            return;
        }
        lastError = position;
        add(Diagnostic.Severity.ERROR, position, message, notes);
        if (++errors == Limit.ERRORS.maximum()) {
            throw fatal(position, "stopping after " + errors + " errors");
        }
    }

    public void warning(long position, String message) {
        if (diagnostics.size() - errors < MAX_WARNINGS) {
            add(Diagnostic.Severity.WARNING, position, message, List.of());
        }
    }

    public Diagnostic note(long position, String message) {
        return Diagnostic.note(files.locate(resolve(position)), message);
    }

    /** Reports an error after which nothing useful can be said, and returns the exception that ends the compile. */
    public CompileException fatal(long position, String message) {
        add(Diagnostic.Severity.ERROR, position, message, List.of());
        return new CompileException(diagnostics);
    }

    /** Ends the compile if a count is past its limit. */
    public void enforce(Limit limit, long count, long position) {
        if (count > limit.maximum()) {
            throw fatal(position, limit.message());
        }
    }

    /** Ends the compile if there were errors. */
    public void stopIfFailed() {
        if (errors > 0) {
            throw new CompileException(diagnostics);
        }
    }

    private void add(Diagnostic.Severity severity, long position, String message, List<Diagnostic> notes) {
        List<Diagnostic> all = new ArrayList<>(notes);
        int most = notes.size() + MAX_CHAIN_NOTES;
        for (long at = position; at < 0 && all.size() < most; at = expansionAt(at).site) {
            Expansion expansion = expansionAt(at);
            all.add(note(expansion.definition, "in the expansion of macro '" + expansion.macro + "', defined here"));
        }
        for (long at = includeSite(resolve(position));
                at != Positions.NONE && all.size() < most;
                at = includeSite(at)) {
            all.add(note(at, "in the file included here"));
        }
        Location location = files.locate(resolve(position));
        diagnostics.add(new Diagnostic(severity, location, wordLength(location), message, all));
    }

    private long includeSite(long position) {
        return includeSites.get(Positions.file(position));
    }

    private static int wordLength(Location location) {
        String line = location.sourceLine();
        int start = Math.max(location.column() - 1, 0);
        int end = start;
        while (end < line.length() && Character.isJavaIdentifierPart(line.charAt(end))) {
            end++;
        }
        return Math.max(end - start, 1);
    }
}
