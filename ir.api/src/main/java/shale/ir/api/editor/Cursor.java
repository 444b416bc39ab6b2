package shale.ir.api.editor;

/**
 * A place in a document, just before a character. Both numbers count from 1.
 *
 * @param column in UTF-16 code units
 */
public record Cursor(int line, int column) {}
