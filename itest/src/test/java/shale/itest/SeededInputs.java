package shale.itest;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import shale.ir.api.Placement;
import shale.ir.api.Shader;
import shale.ir.api.Space;
import shale.ir.api.Variable;
import shale.ir.api.opcode.Floats;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.Type;
import shale.sim.core.Binding;
import shale.sim.core.Buffer;
import shale.sim.core.Device;
import shale.sim.core.image.Format;
import shale.sim.core.image.Image;
import shale.sim.core.image.Sampler;
import shale.sim.core.image.Shape;
import shale.sim.core.image.Texel;

/**
 * A device with plausible contents for whatever a program declares: floats between 0 and 2, matrices near the identity,
 * sizes and counts that are small powers of two, and images of noise, which have levels if the seed is even.
 * Equal seeds give equal devices.
 */
final class SeededInputs {
    private static final long STEP_LIMIT = 2_000_000;
    private static final int OPEN_ARRAY_BYTES = 1 << 15;
    private static final int OPEN_DESCRIPTORS = 4;
    private static final int IMAGE_SIZE = 16;
    private static final int[][] COUNTS = {{1, 2, 3}, {32, 64}, {256}, {0, 1, 1, 2, 4}, {1, 4, 32, 256}, {8}};

    /** A number in a storage buffer, by which results are compared. */
    record Scalar(Buffer buffer, int offset, Type.Vector type) {
        double value() {
            long bits = buffer.load(offset, type.bitSize() / Byte.SIZE);
            return type.base() == BaseType.FLOAT ? Floats.value(bits, type.bitSize()) : (double) bits;
        }
    }

    private final Device device = new Device(STEP_LIMIT);
    private final List<Scalar> scalars = new ArrayList<>();
    private final List<Image> storageImages = new ArrayList<>();
    private final Random random;
    private final int[] counts;
    private final boolean mipmaps;
    private final int wholePart;

    SeededInputs(List<Shader> stages, int seed) {
        random = new Random(seed);
        counts = COUNTS[seed % COUNTS.length];
        mipmaps = seed % 2 == 0;
        wholePart = seed % 3 == 1 ? 1 : 0;
        stages.stream().flatMap(stage -> stage.variables().stream()).forEach(this::provide);
    }

    Device device() {
        return device;
    }

    /** Everything that a shader can write, as numbers. */
    double[] storage() {
        DoubleStream.Builder values = DoubleStream.builder();
        scalars.forEach(scalar -> values.add(scalar.value()));
        for (Image image : storageImages) {
            forEachTexel(image, 0, (x, y, slice) -> {
                Texel texel = image.read(x, y, slice, 0, 0);
                IntStream.range(0, 4)
                        .forEach(channel -> values.add(
                                image.format().isInteger() ? texel.bits(channel) : (double) texel.value(channel)));
            });
        }
        return values.build().toArray();
    }

    private void provide(Variable variable) {
        if (variable.space() == Space.PUSH_CONSTANT) {
            fill(variable.type(), device.pushConstants(), 0, false);
        } else if (variable.placement() instanceof Placement.Descriptor place) {
            for (int element = 0; element < (place.count() == 0 ? OPEN_DESCRIPTORS : place.count()); element++) {
                Binding binding = new Binding(place.set(), place.binding(), element);
                if (variable.type() instanceof Type.Image type) {
                    bindImage(binding, type);
                } else if (!device.buffers().all().containsKey(binding)) {
                    fill(
                            variable.type(),
                            device.bindBuffer(binding, new byte[OPEN_ARRAY_BYTES]),
                            0,
                            variable.space() == Space.STORAGE_BUFFER);
                }
            }
        }
    }

    private void fill(Type type, Buffer buffer, int offset, boolean writable) {
        if (type instanceof Type.Struct struct) {
            struct.members().forEach(member -> fill(member.type(), buffer, offset + member.offset(), writable));
        } else if (type instanceof Type.Array array) {
            int room = (buffer.size() - offset) / array.stride();
            for (int index = 0; index < (array.length() <= 0 ? room : Math.min(array.length(), room)); index++) {
                fill(array.element(), buffer, offset + index * array.stride(), writable);
            }
        } else if (type instanceof Type.Matrix matrix) {
            int bytes = matrix.bitSize() / Byte.SIZE;
            for (int index = 0; index < matrix.columns() * matrix.rows(); index++) {
                int column = index / matrix.rows();
                int row = index % matrix.rows();
                int at = matrix.rowMajor()
                        ? row * matrix.stride() + column * bytes
                        : column * matrix.stride() + row * bytes;
                buffer.store(
                        offset + at,
                        bytes,
                        Floats.bits((row == column ? 1 : 0) + (random.nextDouble() - 0.5) / 4, matrix.bitSize()));
            }
        } else if (type instanceof Type.Vector vector) {
            int bytes = vector.bitSize() / Byte.SIZE;
            for (int at = offset; at < offset + vector.width() * bytes; at += bytes) {
                buffer.store(at, bytes, scalar(vector));
                if (writable) {
                    scalars.add(new Scalar(buffer, at, vector));
                }
            }
        }
    }

    /** Narrow integers are packed data. Wide ones are references, to floats. */
    private long scalar(Type.Vector type) {
        if (type.base() == BaseType.FLOAT) {
            return Floats.bits(wholePart + fraction(random), type.bitSize());
        }
        if (type.bitSize() == Long.SIZE) {
            Buffer target = device.memory().allocate(new byte[1024]);
            fill(
                    new Type.Array(new Type.Vector(BaseType.FLOAT, Float.SIZE, 1, Float.BYTES), 0, Float.BYTES),
                    target,
                    0,
                    false);
            return target.address();
        }
        return type.bitSize() < Integer.SIZE ? random.nextInt() : counts[random.nextInt(counts.length)];
    }

    static float fraction(Random random) {
        return 0.05f + 0.9f * random.nextFloat();
    }

    private void bindImage(Binding binding, Type.Image type) {
        device.samplers().bind(binding, Sampler.of(Sampler.Filter.LINEAR, Sampler.Wrap.MIRROR));
        if (type.usage() == Type.Usage.SAMPLER) {
            return;
        }
        Shape shape = switch (type.dimension()) {
            case D1, BUFFER -> Shape.LINE;
            case D2, RECTANGLE, SUBPASS -> Shape.PLANE;
            case D3 -> Shape.VOLUME;
            case CUBE -> Shape.CUBE;
        };
        boolean storage = type.usage() == Type.Usage.STORAGE;
        boolean integer = type.sampled() != BaseType.FLOAT;
        int slices = (shape == Shape.CUBE ? 6 : 1) * (type.arrayed() || shape == Shape.VOLUME ? 4 : 1);
        int levels = storage || type.multisampled() || !mipmaps ? 1 : 3;
        Image image = new Image(
                shape,
                integer ? Format.RGBA32I : Format.RGBA32F,
                IMAGE_SIZE,
                shape == Shape.LINE ? 1 : IMAGE_SIZE,
                slices,
                levels,
                type.multisampled() ? 4 : 1);
        for (int level = 0; level < levels; level++) {
            paint(image, level);
        }
        device.images().bind(binding, image);
        if (storage) {
            storageImages.add(image);
        }
    }

    private void paint(Image image, int level) {
        forEachTexel(image, level, (x, y, slice) -> {
            for (int sample = 0; sample < image.samples(); sample++) {
                Texel texel = image.format().isInteger()
                        ? new Texel(random.nextInt(4), random.nextInt(4), random.nextInt(4), 1)
                        : Texel.of(fraction(random), fraction(random), fraction(random), fraction(random));
                image.write(x, y, slice, level, sample, texel);
            }
        });
    }

    private interface TexelAction {
        void at(int x, int y, int slice);
    }

    private static void forEachTexel(Image image, int level, TexelAction action) {
        int width = image.width(level);
        int area = width * image.height(level);
        for (int index = 0; index < area * image.slices(level); index++) {
            action.at(index % width, index % area / width, index / area);
        }
    }
}
