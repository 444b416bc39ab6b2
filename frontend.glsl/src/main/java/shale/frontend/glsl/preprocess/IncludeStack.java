package shale.frontend.glsl.preprocess;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.language.Limit;
import shale.frontend.glsl.language.Log;
import shale.ir.api.service.IncludeResolver;
import shale.ir.api.service.Source;
import shale.ir.api.source.Positions;

/** The files being read: the source and the includes that are open inside it. */
final class IncludeStack {
    /** One open file. */
    static final class File {
        final String name;
        final Lexer lexer;
        /** How many conditionals were open when the file began. */
        final int conditionalDepth;

        int lineShift;
        int sourceNumber;

        File(String name, Lexer lexer, int conditionalDepth) {
            this.name = name;
            this.lexer = lexer;
            this.conditionalDepth = conditionalDepth;
        }
    }

    private final IncludeResolver resolver;
    private final Names names;
    private final Log log;
    private final Deque<File> includers = new ArrayDeque<>();
    private final Set<String> onlyOnce = new HashSet<>();
    private File current;
    private long bytes;
    private int includes;

    IncludeStack(Source source, IncludeResolver resolver, Names names, Log log) {
        this.resolver = resolver;
        this.names = names;
        this.log = log;
        current = open(source, Positions.NONE, 0);
    }

    File current() {
        return current;
    }

    private File open(Source source, long site, int conditionalDepth) {
        bytes += source.content().length;
        String text = bytes > Limit.SOURCE_BYTES.maximum() ? "" : Lexer.normalize(source.text());
        int file = log.addFile(source.name(), text, site);
        log.enforce(Limit.SOURCE_BYTES, bytes, Positions.of(file, 1, 1));
        return new File(source.name(), new Lexer(text, file, names, log), conditionalDepth);
    }

    /** Goes on in an included file. */
    void include(String name, boolean angled, long position, int conditionalDepth) {
        Source source;
        try {
            source = resolver.resolve(name, current.name, angled)
                    .orElseThrow(() -> log.fatal(position, "cannot find the include file '" + name + "'"));
        } catch (IOException failure) {
            throw log.fatal(position, "cannot read the include file '" + name + "': " + failure.getMessage());
        }
        if (onlyOnce.contains(source.name())) {
            return;
        }
        checkCycle(source.name(), position);
        log.enforce(Limit.INCLUDE_DEPTH, includers.size() + 1L, position);
        log.enforce(Limit.INCLUDES, ++includes, position);
        includers.addLast(current);
        current = open(source, log.resolve(position), conditionalDepth);
    }

    /** A file may be entered again while it is open, since a guard can then empty it. A third entry is a cycle. */
    private void checkCycle(String name, long position) {
        List<String> chain = new ArrayList<>();
        includers.forEach(file -> chain.add(file.name));
        chain.add(current.name);
        if (chain.indexOf(name) != chain.lastIndexOf(name)) {
            String cycle = String.join(" -> ", chain.subList(chain.lastIndexOf(name), chain.size()));
            throw log.fatal(position, "the includes form a cycle: " + cycle + " -> " + name);
        }
    }

    void markOnce() {
        onlyOnce.add(current.name);
    }

    /** Returns to the including file. Returns false at the end of the source itself. */
    boolean leave() {
        if (includers.isEmpty()) {
            return false;
        }
        current = includers.removeLast();
        return true;
    }

    /** Gives the line after the current one a number, and perhaps the file another name. */
    void renumber(int nextLine, @Nullable String name) {
        Lexer lexer = current.lexer;
        current.lineShift = nextLine - Positions.line(lexer.position()) - 1;
        String shown = name == null ? log.files().name(lexer.file()) : name;
        lexer.setFile(log.addView(lexer.file(), shown, lexer.source(), current.lineShift));
    }
}
