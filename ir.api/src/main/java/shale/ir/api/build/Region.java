package shale.ir.api.build;

/** A loop or a scope that is being built, which {@link StructuredBuilder#leave} can go to the end of. */
public sealed class Region extends Frame permits LoopFrame {
    /** True in the lanes that are on their way to the end of this region. */
    final Local leaving;

    Region(int localLimit, boolean implicit, Local leaving) {
        super(localLimit, implicit);
        this.leaving = leaving;
    }
}
