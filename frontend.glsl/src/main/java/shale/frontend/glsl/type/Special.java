package shale.frontend.glsl.type;

/** The types that stand alone. */
public enum Special implements GlslType {
    VOID("void"),
    ATOMIC_COUNTER("atomic_uint"),
    /** The type of anything whose fault was reported. Every rule accepts it, so that one mistake gives one message. */
    ERROR("<error>");

    private final String spelling;

    Special(String spelling) {
        this.spelling = spelling;
    }

    @Override
    public int contents() {
        return this == ATOMIC_COUNTER ? Content.OPAQUE : 0;
    }

    @Override
    public String toString() {
        return spelling;
    }
}
