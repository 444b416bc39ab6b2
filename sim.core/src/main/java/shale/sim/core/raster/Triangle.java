package shale.sim.core.raster;

import shale.sim.core.Barycentrics;
import shale.sim.core.Vertex;

/**
 * A triangle, rasterized in homogeneous coordinates (Olano and Greer). Its edge functions are right even where a
 * vertex lies behind the eye, so no geometry is ever cut: the clip volume is tested a pixel at a time.
 */
final class Triangle implements ScreenShape {
    /** The function {@code a x + b y + c}, which is zero along an edge and positive inside. */
    private record Edge(double a, double b, double c) {
        /** Two triangles that share an edge get exactly opposite functions, so no pixel falls in both or neither. */
        static Edge through(ScreenPosition from, ScreenPosition to, double sign) {
            return new Edge(
                    sign * (from.y() * to.w() - from.w() * to.y()),
                    sign * (from.w() * to.x() - from.x() * to.w()),
                    sign * (from.x() * to.y() - from.y() * to.x()));
        }

        double at(double x, double y) {
            return a * x + b * y + c;
        }

        /** Returns the first pixel of a row whose centre is on or to the right of the edge. */
        int crossing(int y) {
            return (int) Math.ceil(-(b * (y + 0.5) + c) / a - 0.5);
        }

        /** Returns whether the edge is level and the row outside it. A row on the edge belongs to the higher side. */
        boolean excludes(int y) {
            double value = at(0, y + 0.5);
            return a == 0 && !(value > 0 || (value == 0 && b > 0));
        }
    }

    private final Vertex[] vertices;
    private final int id;
    private final DrawState state;
    private final ScreenPosition[] positions = new ScreenPosition[3];
    private final Edge[] edges = new Edge[3];
    private final double determinant;

    Triangle(Vertex[] vertices, int id, DrawState state) {
        this.vertices = vertices;
        this.id = id;
        this.state = state;
        for (int corner = 0; corner < 3; corner++) {
            positions[corner] = ScreenPosition.of(vertices[corner], state.color());
        }
        ScreenPosition first = positions[0];
        Edge opposite = Edge.through(positions[1], positions[2], 1);
        determinant = opposite.a() * first.x() + opposite.b() * first.y() + opposite.c() * first.w();
        for (int corner = 0; corner < 3; corner++) {
            edges[corner] =
                    Edge.through(positions[(corner + 1) % 3], positions[(corner + 2) % 3], Math.signum(determinant));
        }
    }

    @Override
    public Region bounds() {
        if (determinant == 0 || !Double.isFinite(determinant)) {
            return Region.EMPTY;
        }
        ScreenPosition p = positions[0];
        ScreenPosition q = positions[1];
        ScreenPosition r = positions[2];
        if (p.w() + q.w() + r.w() < 3) {
            return Region.of(state.color());
        }
        return Region.around(
                Math.min(p.x(), Math.min(q.x(), r.x())),
                Math.min(p.y(), Math.min(q.y(), r.y())),
                Math.max(p.x(), Math.max(q.x(), r.x())),
                Math.max(p.y(), Math.max(q.y(), r.y())));
    }

    @Override
    public int spanStart(int y) {
        int start = Integer.MIN_VALUE;
        for (Edge edge : edges) {
            if (edge.a() > 0) {
                start = Math.max(start, edge.crossing(y));
            }
        }
        return start;
    }

    @Override
    public int spanEnd(int y) {
        int end = Integer.MAX_VALUE;
        for (Edge edge : edges) {
            if (edge.excludes(y)) {
                return Integer.MIN_VALUE;
            }
            if (edge.a() < 0) {
                end = Math.min(end, edge.crossing(y));
            }
        }
        return end;
    }

    @Override
    public Vertex vertex(int index) {
        return vertices[index];
    }

    @Override
    public int id() {
        return id;
    }

    @Override
    public boolean isFrontFacing() {
        return (determinant > 0) == (state.convention() == Convention.OPENGL);
    }

    @Override
    public Barycentrics perspective(float x, float y) {
        double second = edges[1].at(x, y) * positions[1].scale();
        double third = edges[2].at(x, y) * positions[2].scale();
        double sum = edges[0].at(x, y) * positions[0].scale() + second + third;
        return new Barycentrics((float) (second / sum), (float) (third / sum));
    }

    @Override
    public Barycentrics linear(float x, float y) {
        return new Barycentrics(
                (float) (weight(1, x, y) * positions[1].w()), (float) (weight(2, x, y) * positions[2].w()));
    }

    @Override
    public float depth(float x, float y) {
        double z = 0;
        for (int corner = 0; corner < 3; corner++) {
            z += weight(corner, x, y) * positions[corner].z();
        }
        return (float) state.convention().depth(z);
    }

    @Override
    public float inverseW(float x, float y) {
        double sum = 0;
        for (int corner = 0; corner < 3; corner++) {
            sum += weight(corner, x, y) * positions[corner].scale();
        }
        return (float) sum;
    }

    @Override
    public float pointCoordinate(int component, float x, float y) {
        return 0;
    }

    private double weight(int corner, float x, float y) {
        return edges[corner].at(x, y) / Math.abs(determinant);
    }
}
