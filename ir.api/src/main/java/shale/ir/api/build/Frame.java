package shale.ir.api.build;

/** Something that has begun and not yet ended. */
abstract sealed class Frame permits Region, IfFrame {
    /** Locals with this id or a higher one were declared inside, and end with it. */
    final int localLimit;

    /** Whether the builder opened it to hold the rest of the enclosing frame, with which it ends. */
    boolean implicit;

    Frame(int localLimit, boolean implicit) {
        this.localLimit = localLimit;
        this.implicit = implicit;
    }
}
