package shale.sim.core.image;

/**
 * A position to sample, with u, v and w running from 0 to 1 across the image. Axes that the image lacks are ignored.
 * In a cube, u and v run across one face and w is that face's number: {@link CubeMap#project} finds them.
 *
 * @param layer the array layer, or the cube of a cube array; it is rounded and clamped when sampling
 */
public record Coordinates(float u, float v, float w, float layer) {
    /** Returns these coordinates, taken as texels of a rectangle texture, normalized. */
    public Coordinates normalized(Image image) {
        return new Coordinates(u / image.width(0), v / image.height(0), w, layer);
    }

    int face() {
        return Math.min(Math.max((int) w, 0), CubeMap.FACES - 1);
    }
}
