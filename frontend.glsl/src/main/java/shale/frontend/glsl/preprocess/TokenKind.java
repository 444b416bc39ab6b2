package shale.frontend.glsl.preprocess;

/** The kinds of token. Keywords are identifiers here: the dialect decides which words are. */
public enum TokenKind {
    IDENTIFIER("a name"),
    NUMBER("a number"),
    STRING("a string"),
    /** A character that GLSL does not use. It is an error only if it reaches the parser. */
    STRAY("a stray character"),
    END("the end of the input"),
    LEFT_PARENTHESIS("("),
    RIGHT_PARENTHESIS(")"),
    LEFT_BRACKET("["),
    RIGHT_BRACKET("]"),
    LEFT_BRACE("{"),
    RIGHT_BRACE("}"),
    DOT("."),
    COMMA(","),
    COLON(":"),
    SEMICOLON(";"),
    QUESTION("?"),
    HASH("#"),
    PASTE("##"),
    NOT("!"),
    TILDE("~"),
    INCREMENT("++"),
    DECREMENT("--"),
    STAR("*", 11),
    SLASH("/", 11),
    PERCENT("%", 11),
    PLUS("+", 10),
    MINUS("-", 10),
    SHIFT_LEFT("<<", 9),
    SHIFT_RIGHT(">>", 9),
    LESS("<", 8),
    GREATER(">", 8),
    LESS_EQUAL("<=", 8),
    GREATER_EQUAL(">=", 8),
    EQUAL("==", 7),
    NOT_EQUAL("!=", 7),
    AMPERSAND("&", 6),
    CARET("^", 5),
    BAR("|", 4),
    AND("&&", 3),
    XOR("^^", 2),
    OR("||", 1),
    ASSIGN("="),
    STAR_ASSIGN("*="),
    SLASH_ASSIGN("/="),
    PERCENT_ASSIGN("%="),
    PLUS_ASSIGN("+="),
    MINUS_ASSIGN("-="),
    SHIFT_LEFT_ASSIGN("<<="),
    SHIFT_RIGHT_ASSIGN(">>="),
    AMPERSAND_ASSIGN("&="),
    CARET_ASSIGN("^="),
    BAR_ASSIGN("|=");

    private final String spelling;
    private final int precedence;

    TokenKind(String spelling) {
        this(spelling, 0);
    }

    TokenKind(String spelling, int precedence) {
        this.spelling = spelling;
        this.precedence = precedence;
    }

    /** The characters of a punctuator, or a description of any other kind. */
    public String spelling() {
        return spelling;
    }

    /** How tightly a binary operator binds, from 1 up; 0 for any other token. */
    public int precedence() {
        return precedence;
    }
}
