package shale.sim.core.image;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shale.sim.core.image.Sampler.Filter;
import shale.sim.core.image.Sampler.Wrap;

class LookupTest {
    private static final Sampler LINEAR = Sampler.of(Filter.LINEAR, Wrap.EDGE);

    /** The first level holds {@code 1 + x + 10 y}, and the second 100. */
    private final Image ramp = new Image(Shape.PLANE, Format.R32F, 4, 4, 1, 2, 1);

    LookupTest() {
        for (int index = 0; index < 16; index++) {
            int row = index / 4;
            ramp.write(index % 4, row, 0, 0, 0, red(1 + index % 4 + 10 * row));
        }
        ramp.fill(1, red(100));
    }

    @ParameterizedTest
    @CsvSource({"REPEAT, 3", "MIRROR, 2", "EDGE, 1", "BORDER, 0"})
    void wrappingChoosesTheTexelTwoLeftOfTheImage(Wrap wrap, float expected) {
        assertEquals(
                expected,
                at(Sampler.of(Filter.NEAREST, wrap), -0.375f, 0.1f).sample(0).value(0));
    }

    @Test
    void aLinearFilterBlendsTexelsAndThenLevels() {
        assertEquals(17.5f, at(LINEAR, 0.5f, 0.5f).sample(0).value(0));
        assertEquals(17.5f * 0.75f + 25, at(LINEAR, 0.5f, 0.5f).sample(0.25f).value(0));
        assertEquals(100, at(LINEAR.withBias(1), 0.5f, 0.5f).sample(7).value(0));
    }

    @Test
    void aGatherGoesRoundTheFootprint() {
        assertEquals(
                Texel.of(23, 24, 14, 13),
                at(LINEAR, 0.5f, 0.5f).offset(new Offset(1, 0, 0)).gather(0));
    }

    @Test
    void aShadowLookupComparesBeforeItFilters() {
        assertEquals(0.25f, at(LINEAR, 0.5f, 0.5f).compare(22.5f).sample(0).value(0));
    }

    @Test
    void theLevelOfDetailFollowsTheLongerGradient() {
        assertEquals(1, ramp.levelOfDetail(new Gradient(0.1f, 0, 0), new Gradient(0.3f, 0.4f, 0)), 1e-6);
    }

    @Test
    void aCubeIsFilteredAcrossItsEdgesAndCorners() {
        Image cube = new Image(Shape.CUBE, Format.R32F, 1, 1, CubeMap.FACES, 1, 1);
        for (int face = 0; face < CubeMap.FACES; face++) {
            cube.write(0, 0, face, 0, 0, red(1 << face));
        }
        assertEquals(8, towards(cube, 0, -1, 0));
        assertEquals((1 + 16) / 2f, towards(cube, 1, 0, 1), 1e-5);
        assertEquals((2 + 4 + 32) / 3f, towards(cube, -1, 1, -1), 1e-5);
    }

    @Test
    void aWriteIsRoundedToTheFormatAndDroppedOutside() {
        Image image = Image.plane(Format.RGBA8, 1, 1);
        image.write(0, 0, 0, 0, 0, Texel.of(2, -1, 0.5f, 1));
        image.write(1, 0, 0, 0, 0, red(1));
        assertEquals(Texel.of(1, 0, 128 / 255f, 1), image.read(0, 0, 0, 0, 0));
        assertEquals(Texel.ZERO, image.read(1, 0, 0, 0, 0));
    }

    private static float towards(Image cube, float... direction) {
        return new Lookup(cube, LINEAR, CubeMap.project(direction, 0)).sample(0).value(0);
    }

    private Lookup at(Sampler sampler, float u, float v) {
        return new Lookup(ramp, sampler, new Coordinates(u, v, 0, 0));
    }

    private static Texel red(float value) {
        return Texel.of(value, 0, 0, 1);
    }
}
