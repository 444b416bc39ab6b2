package shale.ir.api.source;

/**
 * A place in a file, as users see it.
 *
 * @param sourceLine the text of the line, or empty if it is not known
 */
public record Location(String file, int line, int column, String sourceLine) {
    @Override
    public String toString() {
        return file + ":" + line + ":" + column;
    }
}
