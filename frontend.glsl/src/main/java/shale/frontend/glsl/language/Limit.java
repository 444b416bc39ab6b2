package shale.frontend.glsl.language;

/** The bounds on input. They keep time, memory and stack depth finite, and lie far above what real shaders need. */
public enum Limit {
    SOURCE_BYTES(16 << 20, "bytes of source"),
    INCLUDE_DEPTH(64, "nested includes"),
    INCLUDES(1000, "included files"),
    TOKENS(3_000_000, "tokens, counting macro expansions"),
    MACRO_PARAMETERS(256, "parameters of one macro"),
    OVERLOADS(1000, "overloads of one function"),
    LOCATIONS(4096, "input or output locations"),
    NESTING(256, "levels of nesting"),
    TYPE_NESTING(32, "levels of arrays and structures in one type"),
    TYPE_MEMBERS(100_000, "members in one structure, counting those of nested ones"),
    INLINED_NESTING(1000, "levels of nesting after inlining"),
    INLINED_SIZE(1_000_000, "operations after inlining"),
    VALUE_COMPONENTS(1 << 20, "components in one value"),
    COPIED_COMPONENTS(1 << 16, "components in a variable that is read whole"),
    SPECIALIZED_SIZE(1024, "operations in a size that depends on specialization constants"),
    ERRORS(50, "errors");

    private final int maximum;
    private final String unit;

    Limit(int maximum, String unit) {
        this.maximum = maximum;
        this.unit = unit;
    }

    public int maximum() {
        return maximum;
    }

    String message() {
        return "the shader exceeds the limit of " + maximum + " " + unit;
    }
}
