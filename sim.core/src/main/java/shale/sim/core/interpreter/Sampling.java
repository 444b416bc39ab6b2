package shale.sim.core.interpreter;

import java.util.function.IntFunction;
import shale.ir.api.Attribute;
import shale.ir.api.Intrinsic;
import shale.ir.api.Role;
import shale.ir.api.type.Type.Dimension;
import shale.sim.core.image.Coordinates;
import shale.sim.core.image.CubeMap;
import shale.sim.core.image.Gradient;
import shale.sim.core.image.Image;
import shale.sim.core.image.Lookup;
import shale.sim.core.image.Offset;
import shale.sim.core.image.Sampler;

/** Executes one intrinsic that reads an image through a sampler. Implicit derivatives are coarse: one set a quad. */
final class Sampling {
    private final Wave wave;
    private final Intrinsic access;
    private final IntFunction<Image> images;
    private final IntFunction<Sampler> samplers;
    private final Dimension dimension;
    private final boolean uniform;

    Sampling(Wave wave, Intrinsic access) {
        this.wave = wave;
        this.access = access;
        images = wave.bound(wave.device().images(), access.operand(Role.RESOURCE));
        samplers = wave.bound(wave.device().samplers(), access.operand(Role.SAMPLER));
        dimension = access.image().dimension();
        uniform = wave.hasUniformOperands(access);
    }

    void sample() {
        wave.defineWhole(
                access, uniform, lane -> ImageAccess.components(lookup(lane).sample(levelOfDetail(lane))));
    }

    void gather() {
        int channel = access.get(Attribute.COMPONENT);
        wave.defineWhole(
                access, uniform, lane -> ImageAccess.components(lookup(lane).gather(channel)));
    }

    void queryLevel() {
        wave.define(access, uniform, (lane, component) -> {
            float levelOfDetail = levelOfDetail(lane);
            return Float.floatToRawIntBits(
                    component == 0
                            ? lookup(lane).level(levelOfDetail)
                            : levelOfDetail + samplers.apply(lane).bias());
        });
    }

    private Lookup lookup(int lane) {
        Image image = images.apply(lane);
        Lookup lookup = new Lookup(image, samplers.apply(lane), coordinates(image, lane))
                .offset(new Offset(offset(lane, 0), offset(lane, 1), offset(lane, 2)));
        return access.has(Role.REFERENCE) ? lookup.compare(number(Role.REFERENCE, lane, 0)) : lookup;
    }

    private float levelOfDetail(int lane) {
        if (access.has(Role.LOD)) {
            return number(Role.LOD, lane, 0);
        }
        Image image = images.apply(lane);
        if (access.has(Role.GRADIENT_X)) {
            return image.levelOfDetail(gradient(image, Role.GRADIENT_X, lane), gradient(image, Role.GRADIENT_Y, lane));
        }
        int first = lane & ~3;
        return number(Role.BIAS, lane, 0)
                + image.levelOfDetail(
                        coordinates(image, first), coordinates(image, first + 1), coordinates(image, first + 2));
    }

    private Coordinates coordinates(Image image, int lane) {
        float[] position = vector(Role.COORDINATE, lane);
        float layer = number(Role.COORDINATE, lane, dimension.coordinates());
        if (dimension == Dimension.CUBE) {
            return CubeMap.project(position, layer);
        }
        Coordinates coordinates = new Coordinates(position[0], position[1], position[2], layer);
        return dimension == Dimension.RECTANGLE ? coordinates.normalized(image) : coordinates;
    }

    private Gradient gradient(Image image, Role role, int lane) {
        float[] change = vector(role, lane);
        return switch (dimension) {
            case CUBE -> CubeMap.gradient(vector(Role.COORDINATE, lane), change);
            case RECTANGLE -> new Gradient(change[0] / image.width(0), change[1] / image.height(0), 0);
            default -> new Gradient(change[0], change[1], change[2]);
        };
    }

    private float[] vector(Role role, int lane) {
        return new float[] {number(role, lane, 0), number(role, lane, 1), number(role, lane, 2)};
    }

    private float number(Role role, int lane, int component) {
        return Float.intBitsToFloat((int) wave.operandOrZero(access, role, lane, component));
    }

    private int offset(int lane, int axis) {
        return (int) wave.operandOrZero(access, Role.OFFSET, lane, axis);
    }
}
