package shale.isa.gcn.abi;

import java.util.List;
import java.util.Set;

/** The part of a launch that depends on the stage. */
public sealed interface StageSettings {
    /**
     * A compute shader.
     *
     * @param localIdAxes how many of v0, v1 and v2 hold the local invocation's x, y and z: 1 to 3
     */
    record Compute(int sizeX, int sizeY, int sizeZ, int localIdAxes) implements StageSettings {}

    /**
     * A vertex shader. v0 holds the vertex index less the base vertex.
     *
     * <p>Position exports are numbered without gaps: the position; one vector for point size (x), layer (z) and
     * viewport (w on gfx803, z from bit 16 on gfx900) if any is written; then clip and cull distances in one row.
     *
     * @param instanceId whether v1 holds the instance index less the base instance
     * @param buffers one for each descriptor in the table at {@link Argument.Kind#VERTEX_BUFFERS}
     * @param parameters what each parameter export carries
     */
    record Vertex(
            boolean instanceId,
            List<VertexBuffer> buffers,
            List<Varying> parameters,
            boolean writesPointSize,
            boolean writesLayer,
            boolean writesViewport,
            int clipDistances,
            int cullDistances)
            implements StageSettings {}

    /**
     * A fragment shader. exec starts with the covered pixels only; the other lanes of their quads have inputs too.
     *
     * @param inputs SPI_PS_INPUT_ENA: they fill the VGPRs from v0 up in their own order, and at least one must be a
     *     pair of barycentrics
     * @param attributes what each attribute number of an interpolation reads
     * @param colours the format of each colour export, by location
     */
    record Fragment(Set<PixelInput> inputs, List<Attribute> attributes, List<ColourFormat> colours)
            implements StageSettings {}

    /**
     * One vertex buffer, read by index.
     *
     * @param perInstance whether the index is the instance's, not the vertex's
     */
    record VertexBuffer(int binding, int stride, boolean perInstance, List<VertexAttribute> attributes) {}

    /** Where in a vertex buffer's element the input at a location lies. */
    record VertexAttribute(int location, int offset, BufferFormat format) {}

    /**
     * Four 32-bit components that pass between stages.
     *
     * @param location the location of a user's varying; for distances, which group of four
     */
    record Varying(Source source, int location) {}

    /** Where a varying comes from. The scalars are in x. */
    enum Source {
        USER,
        CLIP_DISTANCE,
        CULL_DISTANCE,
        LAYER,
        VIEWPORT,
        PRIMITIVE_ID,
        POINT_COORDINATE
    }

    /** An input of a fragment shader. A flat one has the provoking vertex's bits in P0, and zero in P10 and P20. */
    record Attribute(Varying varying, boolean flat) {}

    /** The bits of SPI_PS_INPUT_ENA, in order. */
    enum PixelInput {
        PERSPECTIVE_SAMPLE(2),
        PERSPECTIVE_CENTRE(2),
        PERSPECTIVE_CENTROID(2),
        /** i / w, j / w and 1 / w, which are linear on the screen. */
        PERSPECTIVE_PULL_MODEL(3),
        LINEAR_SAMPLE(2),
        LINEAR_CENTRE(2),
        LINEAR_CENTROID(2),
        LINE_STIPPLE(1),
        POSITION_X(1),
        POSITION_Y(1),
        POSITION_Z(1),
        /** The clip-space w, which is the reciprocal of gl_FragCoord.w. */
        POSITION_W(1),
        /** 1 for a front face and 0 for a back face. */
        FRONT_FACE(1),
        /** The sample's index in bits 8 to 11. */
        ANCILLARY(1),
        SAMPLE_COVERAGE(1),
        /** The pixel's x and y as 16-bit integers. */
        POSITION_FIXED(1);

        private final int registers;

        PixelInput(int registers) {
            this.registers = registers;
        }

        public int registers() {
            return registers;
        }
    }

    /** The values of SPI_SHADER_COL_FORMAT, in order. The 16-bit ones take compressed exports. */
    enum ColourFormat {
        NONE,
        R32,
        RG32,
        RA32,
        FLOAT16,
        UNORM16,
        SNORM16,
        UINT16,
        SINT16,
        RGBA32
    }
}
