package shale.launcher.piglit;

import shale.sim.core.image.Image;
import shale.sim.core.raster.Region;

/** The pixels that a probe reads, which may be given as fractions of the framebuffer. */
@FunctionalInterface
interface Area {
    Region in(Image framebuffer);

    static Area pixels(int x, int y, int width, int height) {
        return framebuffer -> new Region(x, y, x + width, y + height);
    }

    static Area relativePixel(float x, float y) {
        return framebuffer -> {
            int column = Math.min((int) (x * framebuffer.width(0)), framebuffer.width(0) - 1);
            int row = Math.min((int) (y * framebuffer.height(0)), framebuffer.height(0) - 1);
            return pixels(column, row, 1, 1).in(framebuffer);
        };
    }

    static Area relativeRectangle(float x, float y, float width, float height) {
        return framebuffer -> {
            int across = framebuffer.width(0);
            int up = framebuffer.height(0);
            return pixels((int) (x * across), (int) (y * up), (int) (width * across), (int) (height * up))
                    .in(framebuffer);
        };
    }
}
