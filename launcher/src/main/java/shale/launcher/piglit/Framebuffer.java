package shale.launcher.piglit;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shale.sim.core.image.Format;
import shale.sim.core.image.Image;
import shale.sim.core.image.Texel;
import shale.sim.core.raster.Convention;
import shale.sim.core.raster.DrawState;
import shale.sim.core.raster.Region;

/** What a test draws to and probes: its window, until it chooses a texture. */
final class Framebuffer {
    private final int windowWidth;
    private final int windowHeight;
    private @Nullable Image color;
    private @Nullable Image depth;
    private boolean texture;
    private boolean testsDepth;
    private int clipPlanes;
    private Texel clearColor = Texel.ZERO;
    private Texel clearDepth = Texel.of(1, 0, 0, 1);
    private Texel tolerance = Texel.of(0.01f, 0.01f, 0.01f, 0.01f);

    Framebuffer(int windowWidth, int windowHeight) {
        this.windowWidth = windowWidth;
        this.windowHeight = windowHeight;
    }

    Image color() {
        if (color == null) {
            color = Image.plane(Format.RGBA8, windowWidth, windowHeight);
        }
        return color;
    }

    boolean isTexture() {
        return texture;
    }

    void target(Image image) {
        color = image;
        depth = null;
        texture = true;
    }

    void setClearColor(Texel value) {
        clearColor = value;
    }

    void setClearDepth(float value) {
        clearDepth = Texel.of(value, 0, 0, 1);
    }

    void setTolerance(Texel value) {
        tolerance = value;
    }

    void testDepth(boolean on) {
        testsDepth = on;
    }

    void enableClipPlane(int plane, boolean on) {
        clipPlanes = on ? clipPlanes | 1 << plane : clipPlanes & ~(1 << plane);
    }

    void clear() {
        color().fill(0, clearColor);
        depth = null;
    }

    DrawState drawState(List<Region> observed) {
        if (testsDepth && depth == null && !texture) {
            depth = Image.plane(Format.R32F, windowWidth, windowHeight);
            depth.fill(0, clearDepth);
        }
        return new DrawState(Convention.OPENGL, color(), testsDepth ? depth : null, clipPlanes, observed);
    }

    /** Fails the test unless every pixel of the area has the expected colour. */
    void probe(Area area, List<Float> expected) {
        Image image = color();
        Region region = area.in(image).intersection(Region.of(image));
        if (region.isEmpty()) {
            throw TestStop.fail("the probe lies outside the framebuffer");
        }
        Texel accepted = null;
        for (int y = region.low(); y < region.high(); y++) {
            for (int x = region.left(); x < region.right(); x++) {
                Texel found = image.read(x, y, 0, 0, 0);
                if (!found.equals(accepted)) {
                    compare(x, y, found, expected);
                    accepted = found;
                }
            }
        }
    }

    private void compare(int x, int y, Texel found, List<Float> expected) {
        for (int channel = 0; channel < expected.size(); channel++) {
            if (!(Math.abs(found.value(channel) - expected.get(channel)) <= tolerance.value(channel))) {
                List<Float> channels = IntStream.range(0, expected.size())
                        .mapToObj(found::value)
                        .toList();
                throw TestStop.fail("wrong colour at (" + x + ", " + y + "): " + channels + ", not " + expected);
            }
        }
    }
}
