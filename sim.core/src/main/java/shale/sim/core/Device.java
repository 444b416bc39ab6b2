package shale.sim.core;

import shale.sim.core.SimulationException.Reason;
import shale.sim.core.image.Image;
import shale.sim.core.image.Sampler;

/** Everything outside a shader that it can reach. One thread uses a device at a time. */
public final class Device {
    /** Enough for any real shader on a small input, and spent in seconds by one that never ends. */
    public static final long DEFAULT_STEP_LIMIT = 20_000_000;

    /** The size of {@link #pushConstants}. */
    public static final int PUSH_CONSTANT_BYTES = 4096;

    private final Memory memory = new Memory();
    private final Descriptors<Buffer> buffers = new Descriptors<>("buffer");
    private final Descriptors<Image> images = new Descriptors<>("image");
    private final Descriptors<Sampler> samplers = new Descriptors<>("sampler");
    private final Buffer pushConstants = memory.allocate(new byte[PUSH_CONSTANT_BYTES]);
    private final long stepLimit;
    private final long undefinedBits;
    private long steps;

    /** Creates a device on which all runs together may execute {@code stepLimit} instructions, a wave at a time. */
    public Device(long stepLimit) {
        this(stepLimit, (byte) 0);
    }

    /**
     * Creates a device on which the interpreter finds {@code undefinedByte} in whatever a shader has not defined. A result
     * that differs between two such devices is itself undefined.
     */
    public Device(long stepLimit, byte undefinedByte) {
        this.stepLimit = stepLimit;
        this.undefinedBits = Byte.toUnsignedLong(undefinedByte) * 0x0101_0101_0101_0101L;
    }

    /** Returns the undefined byte, eight times over. */
    public long undefinedBits() {
        return undefinedBits;
    }

    public Memory memory() {
        return memory;
    }

    /** Returns the uniform and storage buffers. */
    public Descriptors<Buffer> buffers() {
        return buffers;
    }

    /** Returns the sampled and storage images and the texel buffers. */
    public Descriptors<Image> images() {
        return images;
    }

    /** Returns the samplers. A combined image and sampler has an entry here and one in {@link #images}. */
    public Descriptors<Sampler> samplers() {
        return samplers;
    }

    public Buffer pushConstants() {
        return pushConstants;
    }

    /** Binds {@code bytes} as a new buffer, and returns it. */
    public Buffer bindBuffer(Binding binding, byte[] bytes) {
        Buffer buffer = memory.allocate(bytes);
        buffers.bind(binding, buffer);
        return buffer;
    }

    /** Counts instructions that a wave has executed. A simulator calls this at least once in every loop. */
    public void spend(int instructions) {
        steps += instructions;
        if (steps > stepLimit) {
            throw new SimulationException(
                    Reason.STEP_LIMIT, "the shader did not finish within " + stepLimit + " steps");
        }
    }
}
