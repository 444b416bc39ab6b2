package shale.isa.gcn.image;

import shale.ir.api.Intrinsic;
import shale.isa.gcn.stage.WaveBuilder;

/** Hands each access to an image, and each question about a descriptor, to the part that knows its address. */
public final class ImageAccesses {
    private ImageAccesses() {}

    /** Returns whether the intrinsic is of these kinds, and so has been translated. */
    public static <V> boolean translate(WaveBuilder<V> wave, Intrinsic intrinsic) {
        switch (intrinsic.op()) {
            case RESOURCE -> {
                // Its users load the parts of the descriptor that they need.
            }
            case SAMPLE, GATHER, QUERY_LOD -> new Sampling<>(wave).define(intrinsic);
            case FETCH, IMAGE_LOAD -> new Texels<>(wave).load(intrinsic);
            case IMAGE_STORE -> new Texels<>(wave).store(intrinsic);
            case IMAGE_ATOMIC -> wave.updateImage(intrinsic, new Texels<>(wave).address(intrinsic));
            case BUFFER_SIZE, IMAGE_SIZE, IMAGE_LEVELS, IMAGE_SAMPLES -> new Queries<>(wave).define(intrinsic);
            default -> {
                return false;
            }
        }
        return true;
    }
}
