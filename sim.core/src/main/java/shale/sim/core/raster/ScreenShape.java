package shale.sim.core.raster;

import shale.sim.core.Primitive;

/** A primitive as the rasterizer sees it. */
sealed interface ScreenShape extends Primitive permits Point, Triangle {
    /** Returns a region outside which nothing is covered. */
    Region bounds();

    /** Returns the first pixel of a row whose centre is covered. */
    int spanStart(int y);

    /** Returns the pixel after the last covered one of a row; the row is empty unless this is past the start. */
    int spanEnd(int y);
}
