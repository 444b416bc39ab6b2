package shale.sim.core;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * One stage, ready to run any number of times, on one thread at a time. Only the method of its stage is called. Each
 * charges its instructions to {@link Device#spend}, and throws {@link SimulationException} on a fault.
 */
@ConsumerType
public interface Executable {
    /** The most vertices or fragments in one call, which is also the subgroup size. */
    int LANES = 64;

    /** Runs a grid of workgroups. */
    void dispatch(Device device, int groupsX, int groupsY, int groupsZ);

    /** Runs one lane for each vertex, and fills in its outputs. */
    void shadeVertices(Device device, List<Vertex> vertices);

    /**
     * Runs one lane for each fragment of one primitive, and fills in its outputs.
     *
     * @param fragments whole quads, each in the order (x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)
     */
    void shadeFragments(Device device, Primitive primitive, List<Fragment> fragments);
}
