package shale.ir.core.store;

/** A word, a number, a quoted string or one other character, with its place in the text. */
record Token(String text, int line, int column) {
    /** Lines matter: each holds one declaration or instruction. */
    static final String LINE_END = "\n";
}
