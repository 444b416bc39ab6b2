package shale.frontend.spirv;

/** Says why a module cannot be translated. Whoever knows the place in the source makes an error of it. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Refusal(String message) {
        super(message, null, false, false);
    }

    static Refusal malformed(String why) {
        return new Refusal("malformed SPIR-V: " + why);
    }

    static Refusal unsupported(String what) {
        return new Refusal(what + " is not supported");
    }
}
