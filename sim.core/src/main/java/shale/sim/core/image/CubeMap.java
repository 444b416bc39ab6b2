package shale.sim.core.image;

/** Maps directions to the faces of a cube and back. */
public final class CubeMap {
    static final int FACES = 6;

    /** For each face, the axes of the direction that give u and v, and their signs. */
    private static final int[] U_AXIS = {2, 2, 0, 0, 0, 0};

    private static final int[] U_SIGN = {-1, 1, 1, 1, 1, -1};
    private static final int[] V_AXIS = {1, 1, 2, 2, 1, 1};
    private static final int[] V_SIGN = {-1, -1, 1, -1, -1, -1};

    private CubeMap() {}

    /** Returns the face that a direction points at, and the position on it. Ties go to z, then y. */
    public static Coordinates project(float[] direction, float layer) {
        return project(direction, face(direction), layer);
    }

    /** Returns how the position on the face changes when {@code direction} changes by {@code change}. */
    public static Gradient gradient(float[] direction, float[] change) {
        int face = face(direction);
        float major = major(direction, face);
        float growth = major(change, face) / major;
        float u = U_SIGN[face] * (change[U_AXIS[face]] - direction[U_AXIS[face]] * growth);
        float v = V_SIGN[face] * (change[V_AXIS[face]] - direction[V_AXIS[face]] * growth);
        return new Gradient(u / (2 * major), v / (2 * major), 0);
    }

    /** Returns where a position on any face falls on the unbounded plane of {@code face}. */
    static Coordinates ontoFace(Coordinates at, int face) {
        return at.face() == face ? at : project(direction(at), face, at.layer());
    }

    /** Returns the position on a neighbouring face for one that lies past the edge of its own. */
    static Coordinates acrossEdge(Coordinates at) {
        return project(direction(at), at.layer());
    }

    private static Coordinates project(float[] direction, int face, float layer) {
        float scale = 0.5f / Math.abs(major(direction, face));
        float u = U_SIGN[face] * direction[U_AXIS[face]] * scale + 0.5f;
        float v = V_SIGN[face] * direction[V_AXIS[face]] * scale + 0.5f;
        return new Coordinates(u, v, face, layer);
    }

    private static float[] direction(Coordinates at) {
        int face = at.face();
        float[] direction = new float[3];
        direction[face / 2] = face % 2 == 0 ? 1 : -1;
        direction[U_AXIS[face]] = U_SIGN[face] * (2 * at.u() - 1);
        direction[V_AXIS[face]] = V_SIGN[face] * (2 * at.v() - 1);
        return direction;
    }

    private static int face(float[] direction) {
        int axis = Math.abs(direction[1]) >= Math.abs(direction[0]) ? 1 : 0;
        if (Math.abs(direction[2]) >= Math.abs(direction[axis])) {
            axis = 2;
        }
        return 2 * axis + (direction[axis] < 0 ? 1 : 0);
    }

    private static float major(float[] direction, int face) {
        return face % 2 == 0 ? direction[face / 2] : -direction[face / 2];
    }
}
