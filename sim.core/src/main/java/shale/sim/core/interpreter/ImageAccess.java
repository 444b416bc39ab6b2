package shale.sim.core.interpreter;

import java.util.function.IntFunction;
import shale.ir.api.Intrinsic;
import shale.ir.api.Role;
import shale.ir.api.type.Type;
import shale.sim.core.image.Image;
import shale.sim.core.image.Texel;

/** Executes one intrinsic that reaches an image without a sampler. */
final class ImageAccess {
    private final Wave wave;
    private final Intrinsic access;
    private final IntFunction<Image> images;
    private final boolean uniform;

    /** How many coordinates come before the slice. */
    private final int planar;

    ImageAccess(Wave wave, Intrinsic access) {
        this.wave = wave;
        this.access = access;
        images = wave.bound(wave.device().images(), access.operand(Role.RESOURCE));
        uniform = wave.hasUniformOperands(access);
        Type.Dimension dimension = access.image().dimension();
        planar = Math.min(dimension.coordinates(), 2);
    }

    static long[] components(Texel texel) {
        return new long[] {texel.red(), texel.green(), texel.blue(), texel.alpha()};
    }

    void load() {
        wave.defineWhole(
                access,
                uniform,
                lane -> components(images.apply(lane).read(x(lane), y(lane), slice(lane), level(lane), sample(lane))));
    }

    void store() {
        Wave.forEach(wave.active() & ~wave.helpers(), lane -> {
            Texel texel = new Texel(data(lane, 0), data(lane, 1), data(lane, 2), data(lane, 3));
            images.apply(lane).write(x(lane), y(lane), slice(lane), 0, sample(lane), texel);
        });
    }

    void atomic() {
        wave.define(
                access,
                false,
                (lane, unused) -> images.apply(lane).update(x(lane), y(lane), slice(lane), sample(lane), old ->
                        (int) MemoryAccess.updated(wave, access, lane, Integer.toUnsignedLong(old))));
    }

    void size() {
        wave.define(access, uniform, (lane, axis) -> {
            Image image = images.apply(lane);
            int level = level(lane);
            if (axis >= planar) {
                return image.depthOrLayers(level);
            }
            return axis == 0 ? image.width(level) : image.height(level);
        });
    }

    void levels() {
        wave.define(access, uniform, (lane, unused) -> images.apply(lane).levels());
    }

    void samples() {
        wave.define(access, uniform, (lane, unused) -> images.apply(lane).samples());
    }

    private int x(int lane) {
        return integer(Role.COORDINATE, lane, 0);
    }

    private int y(int lane) {
        return planar > 1 ? integer(Role.COORDINATE, lane, 1) : 0;
    }

    private int slice(int lane) {
        return integer(Role.COORDINATE, lane, planar);
    }

    private int level(int lane) {
        return integer(Role.LOD, lane, 0);
    }

    private int sample(int lane) {
        return integer(Role.SAMPLE, lane, 0);
    }

    private int data(int lane, int channel) {
        return integer(Role.DATA, lane, channel);
    }

    private int integer(Role role, int lane, int component) {
        return (int) wave.operandOrZero(access, role, lane, component);
    }
}
