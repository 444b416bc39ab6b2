package shale.isa.gcn.layout;

import java.util.ArrayList;
import java.util.List;
import shale.ir.api.Intrinsic;
import shale.ir.api.Shader;
import shale.ir.api.service.PipelineState;
import shale.ir.core.analysis.SetLayout;
import shale.isa.gcn.abi.DescriptorRange;
import shale.isa.gcn.abi.DescriptorRange.Kind;

/** A {@link SetLayout} in bytes, with GCN's sizes of descriptors. */
public final class DescriptorLayout {
    static final int MAX_SETS = 32;

    private final SetLayout layout;
    private final List<DescriptorRange> ranges;

    private DescriptorLayout(SetLayout layout) {
        this.layout = layout;
        List<DescriptorRange> all = new ArrayList<>();
        for (SetLayout.Range range : layout.ranges()) {
            all.add(own(range));
        }
        ranges = List.copyOf(all);
    }

    public static DescriptorLayout of(List<Shader> stages, PipelineState state) {
        return new DescriptorLayout(
                SetLayout.of(stages, state, MAX_SETS, kind -> own(kind).stride()));
    }

    public List<DescriptorRange> ranges() {
        return ranges;
    }

    /** See {@link SetLayout#find}. */
    public DescriptorRange find(Intrinsic resource) {
        return own(layout.find(resource));
    }

    private static DescriptorRange own(SetLayout.Range range) {
        return new DescriptorRange(range.set(), range.binding(), own(range.kind()), range.count(), range.offset());
    }

    private static Kind own(SetLayout.Kind kind) {
        return switch (kind) {
            case BUFFER -> Kind.BUFFER;
            case TEXEL_BUFFER -> Kind.TEXEL_BUFFER;
            case IMAGE -> Kind.IMAGE;
            case SAMPLER -> Kind.SAMPLER;
            case IMAGE_AND_SAMPLER -> Kind.IMAGE_AND_SAMPLER;
        };
    }

    /** Where the sampler lies in an element of a range. */
    public static int samplerOffset(DescriptorRange range) {
        return range.kind() == Kind.SAMPLER ? 0 : DescriptorRange.SAMPLER_OFFSET;
    }

    /** Whether an element of a range starts with the eight words of an image, and not with four. */
    public static boolean holdsImage(DescriptorRange range) {
        return range.kind() == Kind.IMAGE || range.kind() == Kind.IMAGE_AND_SAMPLER;
    }
}
