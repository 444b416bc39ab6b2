package shale.isa.ir3;

/** Register numbers as instructions hold them: four times the vector's number, plus the component. */
public final class Registers {
    /** r0.x to r47.w belong to each lane. */
    public static final int PER_LANE = 48 * 4;

    /** r48.x to r55.w are shared by the wave. */
    public static final int FIRST_SHARED = PER_LANE;

    public static final int SHARED = 8 * 4;

    /** The signed index of relative addressing. */
    public static final int A0 = 61 * 4;

    /** The base of uploads to constants, and of descriptor indices too large for an instruction. */
    public static final int A1 = A0 + 1;

    /** The first of four predicates. */
    public static final int P0 = 62 * 4;

    /** r63.x, which stands for no register. */
    public static final int NONE = 63 * 4;

    private static final String COMPONENTS = "xyzw";

    private Registers() {}

    public static String name(int number) {
        int vector = number / 4;
        return (vector == A0 / 4 ? "a0" : vector == P0 / 4 ? "p0" : "r" + vector) + "." + COMPONENTS.charAt(number % 4);
    }

    public static String constantName(int number) {
        return "c" + number / 4 + "." + COMPONENTS.charAt(number % 4);
    }

    /** The number in a name of either kind. */
    static int number(String name) {
        int vector = Integer.parseInt(name, 1, name.length() - 2, 10);
        int first = name.startsWith("a") ? A0 : name.startsWith("p") ? P0 : vector * 4;
        return first + COMPONENTS.indexOf(name.charAt(name.length() - 1));
    }
}
