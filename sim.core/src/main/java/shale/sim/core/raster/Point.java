package shale.sim.core.raster;

import shale.sim.core.Barycentrics;
import shale.sim.core.Vertex;

/** A square around one vertex. */
final class Point implements ScreenShape {
    private static final Barycentrics FIRST = new Barycentrics(0, 0);

    private final Vertex vertex;
    private final int id;
    private final float size;
    private final double left;
    private final double low;
    private final float depth;
    private final float inverseW;
    private final boolean upward;

    Point(Vertex vertex, int id, DrawState state) {
        ScreenPosition position = ScreenPosition.of(vertex, state.color());
        this.vertex = vertex;
        this.id = id;
        size = position.w() > 0 ? Math.max(vertex.builtIns().getFloat(Vertex.POINT_SIZE), 1) : 0;
        left = position.x() - size / 2;
        low = position.y() - size / 2;
        depth = (float) state.convention().depth(position.z());
        inverseW = (float) position.scale();
        upward = state.convention() == Convention.OPENGL;
    }

    @Override
    public Region bounds() {
        return new Region(pixel(left), pixel(low), pixel(left + size), pixel(low + size));
    }

    @Override
    public int spanStart(int y) {
        return pixel(left);
    }

    @Override
    public int spanEnd(int y) {
        return y >= pixel(low) && y < pixel(low + size) ? pixel(left + size) : Integer.MIN_VALUE;
    }

    private static int pixel(double edge) {
        return (int) Math.ceil(edge - 0.5);
    }

    @Override
    public Vertex vertex(int index) {
        return vertex;
    }

    @Override
    public int id() {
        return id;
    }

    @Override
    public boolean isFrontFacing() {
        return true;
    }

    @Override
    public Barycentrics perspective(float x, float y) {
        return FIRST;
    }

    @Override
    public Barycentrics linear(float x, float y) {
        return FIRST;
    }

    @Override
    public float depth(float x, float y) {
        return depth;
    }

    @Override
    public float inverseW(float x, float y) {
        return inverseW;
    }

    @Override
    public float pointCoordinate(int component, float x, float y) {
        double along = (component == 0 ? x - left : y - low) / size;
        return (float) (component == 1 && upward ? 1 - along : along);
    }
}
