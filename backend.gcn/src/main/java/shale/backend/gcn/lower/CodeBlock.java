package shale.backend.gcn.lower;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Real instructions that run in a row. Once laid out, only the last can be a branch. */
public final class CodeBlock {
    private final List<CodeBlock> predecessors = new ArrayList<>(2);
    private List<Line> lines;

    int index;

    /** The target of the branch that ends it. */
    @Nullable
    CodeBlock taken;

    /** Where it goes on when no branch is taken. */
    @Nullable
    CodeBlock next;

    /** How many edges lead here. */
    int references;

    CodeBlock(int index, int expectedLines) {
        this.index = index;
        lines = new ArrayList<>(expectedLines);
    }

    /** Its place in the layout. */
    public int index() {
        return index;
    }

    public List<Line> lines() {
        return lines;
    }

    public void setLines(List<Line> lines) {
        this.lines = lines;
    }

    public @Nullable CodeBlock taken() {
        return taken;
    }

    public @Nullable CodeBlock next() {
        return next;
    }

    /** Filled in by the layout. */
    public List<CodeBlock> predecessors() {
        return predecessors;
    }

    Line last() {
        return lines.get(lines.size() - 1);
    }

    void removeLast() {
        lines.remove(lines.size() - 1);
    }
}
