package shale.isa.spirv;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The execution modes that Shale supports. */
public enum ExecutionMode implements Numbered {
    PixelCenterInteger(6),
    OriginUpperLeft(7),
    OriginLowerLeft(8),
    EarlyFragmentTests(9),
    DepthReplacing(12),
    DepthGreater(14),
    DepthLess(15),
    DepthUnchanged(16),
    LocalSize(17),
    LocalSizeId(38),
    DenormPreserve(4459),
    SignedZeroInfNanPreserve(4461),
    RoundingModeRTE(4462),
    RoundingModeRTZ(4463),
    StencilRefReplacingEXT(5027);

    private static final Map<Integer, ExecutionMode> BY_NUMBER = Numbered.index(values());

    private final int number;

    ExecutionMode(int number) {
        this.number = number;
    }

    public static @Nullable ExecutionMode of(int number) {
        return BY_NUMBER.get(number);
    }

    @Override
    public int number() {
        return number;
    }
}
