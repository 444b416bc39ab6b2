package shale.backend.gcn.select.emit;

/**
 * The output modifiers of a vector instruction.
 *
 * @param scale the value of {@link Field#OUTPUT_MODIFIER}
 */
public record Output(int scale, boolean clamp) {
    public static final Output PLAIN = new Output(0, false);
    public static final Output CLAMPED = new Output(0, true);

    boolean isPlain() {
        return scale == 0 && !clamp;
    }
}
