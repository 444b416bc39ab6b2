package shale.sim.core.raster;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import shale.ir.api.Attribute;
import shale.ir.api.BuiltIn;
import shale.ir.api.Effect;
import shale.ir.api.Intrinsic;
import shale.ir.api.Shader;
import shale.ir.api.Space;

/**
 * What the rasterizer must know about a fragment shader.
 *
 * @param writesMemory whether shading a pixel can be noticed other than by its colour
 * @param variesByPixel whether two pixels with equal varyings can differ, or must both be shaded
 */
record FragmentTraits(boolean writesMemory, boolean variesByPixel, Set<Shader.Flag> flags) {
    static FragmentTraits of(Shader shader) {
        List<Intrinsic> intrinsics = new ArrayList<>();
        shader.body().walk(instruction -> {
            if (instruction instanceof Intrinsic intrinsic) {
                intrinsics.add(intrinsic);
            }
        });
        boolean writes = intrinsics.stream().anyMatch(FragmentTraits::writesMemory);
        boolean varies = writes || intrinsics.stream().anyMatch(FragmentTraits::variesByPixel);
        return new FragmentTraits(writes, varies, Set.copyOf(shader.flags()));
    }

    boolean testsEarly() {
        return flags.contains(Shader.Flag.EARLY_FRAGMENT_TESTS);
    }

    private static boolean writesMemory(Intrinsic intrinsic) {
        Space space = intrinsic.space();
        return intrinsic.effect() == Effect.WRITES && space != null && space != Space.LOCAL && space != Space.OUTPUT;
    }

    private static boolean variesByPixel(Intrinsic intrinsic) {
        return switch (intrinsic.op()) {
            case LOAD_BUILT_IN -> intrinsic.get(Attribute.BUILT_IN, BuiltIn.class) != BuiltIn.FRONT_FACING;
            case IS_HELPER, CLOCK -> true;
            default -> intrinsic.effect() == Effect.SUBGROUP;
        };
    }
}
