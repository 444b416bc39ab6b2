package shale.isa.ir3.abi;

import java.util.Locale;
import shale.ir.api.Shader;
import shale.ir.api.Stage;

/** The Adreno GPUs, by what sets them apart. */
public enum Chip {
    A660(64, true),
    A630(96, false);

    public static final int WAVE_SIZE = 64;
    public static final int WORKGROUP_WAVES = 16;
    public static final int PUSH_CONSTANT_BYTES = 256;
    public static final int SHARED_BYTES = 32 * 1024;

    /** The descriptor sets that bindless instructions can name. */
    public static final int DESCRIPTOR_SETS = 5;

    private final int registerVectors;
    private final boolean fourthGeneration;

    Chip(int registerVectors, boolean fourthGeneration) {
        this.registerVectors = registerVectors;
        this.fourthGeneration = fourthGeneration;
    }

    public String target() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The vectors of full registers that each pair of 64-lane waves can draw on. */
    public int registerVectors() {
        return registerVectors;
    }

    /** Whether buffers can be read and written 16 bits at a time. {@code resinfo} then counts their size in those. */
    public boolean hasHalfStorage() {
        return fourthGeneration;
    }

    public boolean hasFiberId() {
        return fourthGeneration;
    }

    /** The waves in a workgroup, which is 1 in the graphics stages. */
    public static int waves(Shader shader) {
        double invocations = 1;
        for (int axis = 0; shader.stage() == Stage.COMPUTE && axis < 3; axis++) {
            invocations *= (double) Integer.toUnsignedLong(shader.workgroupSize(axis));
        }
        return (int) Math.ceil(invocations / WAVE_SIZE);
    }

    /** The vectors in the constant file. */
    public static int constantVectors(Stage stage) {
        return stage == Stage.COMPUTE ? 256 : 512;
    }
}
