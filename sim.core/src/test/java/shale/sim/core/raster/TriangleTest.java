package shale.sim.core.raster;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import shale.sim.core.Vertex;
import shale.sim.core.image.Format;
import shale.sim.core.image.Image;

class TriangleTest {
    private static final int SIDE = 8;
    private static final DrawState STATE = DrawState.of(Convention.OPENGL, Image.plane(Format.RGBA8, SIDE, SIDE));

    /** The hub moves in half pixels, so that many edges run through pixel centres. */
    @Property(seed = "1", tries = 400)
    void aFanCoversEveryPixelOnce(
            @ForAll @IntRange(min = -7, max = 7) int x,
            @ForAll @IntRange(min = -7, max = 7) int y,
            @ForAll @IntRange(min = 1, max = 4) int w) {
        Vertex hub = vertex(x * w / 8f, y * w / 8f, w);
        List<Vertex> rim = List.of(vertex(-1, -1, 1), vertex(2, -2, 2), vertex(1, 1, 1), vertex(-3, 3, 3));
        int[] hits = new int[SIDE * SIDE];
        for (int side = 0; side < rim.size(); side++) {
            Triangle triangle = triangle(hub, rim.get(side), rim.get((side + 1) % rim.size()));
            for (int pixel = 0; pixel < hits.length; pixel++) {
                hits[pixel] += covers(triangle, pixel % SIDE, pixel / SIDE) ? 1 : 0;
            }
        }
        int[] once = new int[hits.length];
        Arrays.fill(once, 1);
        assertArrayEquals(once, hits);
    }

    @Test
    void perspectiveFavoursTheNearerVertex() {
        Triangle triangle = triangle(vertex(-1, -1, 1), vertex(3, -3, 3), vertex(-1, 1, 1));
        assertEquals(0.5f, triangle.linear(4, 0).i(), 1e-6);
        assertEquals(0.25f, triangle.perspective(4, 0).i(), 1e-6);
        assertEquals(2 / 3f, triangle.inverseW(4, 0), 1e-6);
    }

    @Test
    void aVertexBehindTheEyeOpensTheTriangleAwayFromItsProjection() {
        Triangle triangle = triangle(vertex(-0.5f, 0, 1), vertex(0.5f, 0, 1), vertex(0, 1, -1));
        assertTrue(covers(triangle, 4, 7));
        assertFalse(covers(triangle, 4, 2));
    }

    @Test
    void counterClockwiseFacesTheFront() {
        assertTrue(triangle(vertex(0, 0, 1), vertex(1, 0, 1), vertex(0, 1, 1)).isFrontFacing());
        assertFalse(triangle(vertex(0, 0, 1), vertex(0, 1, 1), vertex(1, 0, 1)).isFrontFacing());
    }

    private static boolean covers(Triangle triangle, int x, int y) {
        return triangle.bounds().contains(x, y) && x >= triangle.spanStart(y) && x < triangle.spanEnd(y);
    }

    private static Triangle triangle(Vertex... corners) {
        return new Triangle(corners, 0, STATE);
    }

    private static Vertex vertex(float x, float y, float w) {
        Vertex vertex = new Vertex(0, 0);
        vertex.builtIns().setFloat(Vertex.POSITION, x);
        vertex.builtIns().setFloat(Vertex.POSITION + 1, y);
        vertex.builtIns().setFloat(Vertex.POSITION + 3, w);
        return vertex;
    }
}
