package shale.launcher.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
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
import shale.sim.core.Slots;
import shale.sim.core.image.Format;
import shale.sim.core.image.Image;
import shale.sim.core.image.Sampler;
import shale.sim.core.image.Shape;
import shale.sim.core.image.Texel;

/**
 * A device with plausible contents for whatever a program declares: floats between 0 and 1, matrices near the identity,
 * and sizes, counts and image levels of a magnitude that the seed picks. Equal seeds and declarations give equal devices.
 */
public final class SeededInputs {
    private static final long STEP_LIMIT = 2_000_000;
    private static final int OPEN_ARRAY_BYTES = 1 << 15;
    private static final int OPEN_DESCRIPTORS = 4;
    private static final int REFERENCED_FLOATS = 256;
    private static final int IMAGE_SIDE = 16;
    private static final int[][] COUNTS = {
        {1, 2, 3}, {32, 64}, {256}, {0, 1, 1, 2, 4}, {1, 4, 32, 256}, {8}, {1, 2}, {1, 2}
    };

    /** From this magnitude on, lone floats are counts too, as the parameters that choose a mode must be. */
    private static final int WHOLE_FLOATS = 6;

    /** Seeds this far apart have the same magnitudes. */
    static final int MAGNITUDES = COUNTS.length;

    private final Device device;
    private final List<Consumer<Results>> storage = new ArrayList<>();
    private final Random random;
    private final int[] counts;
    private final int levels;
    private final boolean wholeFloats;

    /** Creates the inputs of one seed. See {@link Device#Device(long, byte)} for {@code undefinedByte}. */
    public SeededInputs(List<Shader> stages, int seed, byte undefinedByte) {
        device = new Device(STEP_LIMIT, undefinedByte);
        levels = seed % 2 == 0 ? 3 : 1;
        wholeFloats = Math.floorMod(seed, MAGNITUDES) >= WHOLE_FLOATS;
        random = new Random(seed);
        counts = COUNTS[Math.floorMod(seed, MAGNITUDES)];
        stages.forEach(stage -> stage.variables().forEach(this::provide));
    }

    public Device device() {
        return device;
    }

    /** Adds everything that a shader can have written. */
    void readStorage(Results results) {
        storage.forEach(reader -> reader.accept(results));
    }

    /** Fills the slots of a stage's inputs. Integers are 0 or 1, which can index anything. */
    public void fillInputs(Shader stage, Slots slots) {
        for (Variable input : stage.variables()) {
            if (input.space() == Space.INPUT && input.placement() instanceof Placement.Slot) {
                for (Scalars.Field field : Scalars.inSlots(input)) {
                    int size = Math.max(field.bitSize(), Integer.SIZE);
                    long bits = field.base() == BaseType.FLOAT ? Floats.bits(fraction(), size) : random.nextInt(2);
                    for (int word = 0; word < size / Integer.SIZE; word++) {
                        slots.set(field.offset() + word, (int) (bits >>> (word * Integer.SIZE)));
                    }
                }
            }
        }
    }

    private void provide(Variable variable) {
        if (variable.space() == Space.PUSH_CONSTANT) {
            fill(variable.type(), device.pushConstants(), 0);
        } else if (variable.placement() instanceof Placement.Descriptor place) {
            for (int element = 0; element < (place.count() == 0 ? OPEN_DESCRIPTORS : place.count()); element++) {
                Binding binding = Binding.of(variable, element);
                if (variable.type() instanceof Type.Image type) {
                    bindImage(binding, type);
                } else if (!device.buffers().all().containsKey(binding)) {
                    bindBuffer(binding, variable);
                }
            }
        }
    }

    private void bindBuffer(Binding binding, Variable block) {
        Type type = closed(block.type());
        Buffer buffer = device.bindBuffer(binding, new byte[Math.max(Scalars.size(type), OPEN_ARRAY_BYTES)]);
        fill(type, buffer, 0);
        if (block.space() == Space.STORAGE_BUFFER) {
            storage.add(results -> {
                results.begin("buffer " + binding);
                for (Scalars.Field field : Scalars.of(type, 0)) {
                    results.add(field.base(), field.bitSize(), buffer.load(field.offset(), field.bytes()));
                }
            });
        }
    }

    /** Gives an unsized array a length. */
    private static Type closed(Type type) {
        if (type instanceof Type.Struct struct) {
            return new Type.Struct(
                    struct.name(),
                    struct.members().stream()
                            .map(each ->
                                    new Type.Member(each.name(), closed(each.type()), each.offset(), each.access()))
                            .toList());
        }
        return type instanceof Type.Array array && array.length() == 0
                ? new Type.Array(array.element(), Math.max(OPEN_ARRAY_BYTES / array.stride(), 1), array.stride())
                : type;
    }

    private void fill(Type type, Buffer buffer, int offset) {
        if (type instanceof Type.Struct struct) {
            struct.members().forEach(member -> fill(member.type(), buffer, offset + member.offset()));
        } else if (type instanceof Type.Array array) {
            for (int index = 0; index < array.length(); index++) {
                fill(array.element(), buffer, offset + index * array.stride());
            }
        } else {
            List<Scalars.Field> fields = Scalars.of(type, offset);
            for (int index = 0; index < fields.size(); index++) {
                Scalars.Field field = fields.get(index);
                long bits = type instanceof Type.Matrix matrix
                        ? nearIdentity(matrix, index)
                        : scalar(field, wholeFloats && fields.size() == 1);
                buffer.store(field.offset(), field.bytes(), bits);
            }
        }
    }

    private long nearIdentity(Type.Matrix matrix, int index) {
        boolean diagonal = index / matrix.rows() == index % matrix.rows();
        return Floats.bits((diagonal ? 1 : 0) + (random.nextDouble() - 0.5) / 4, matrix.bitSize());
    }

    /** Narrow integers are packed data. Wide ones are references, to floats. */
    private long scalar(Scalars.Field field, boolean whole) {
        if (field.base() == BaseType.FLOAT) {
            return Floats.bits(whole ? count() : fraction(), field.bitSize());
        }
        if (field.bitSize() == Long.SIZE) {
            Buffer target = device.memory().allocate(new byte[REFERENCED_FLOATS * Float.BYTES]);
            Type.Vector element = new Type.Vector(BaseType.FLOAT, Float.SIZE, 1);
            fill(new Type.Array(element, REFERENCED_FLOATS, Float.BYTES), target, 0);
            return target.address();
        }
        return field.bitSize() < Integer.SIZE ? random.nextInt() : count();
    }

    private int count() {
        return counts[random.nextInt(counts.length)];
    }

    private float fraction() {
        return 0.05f + 0.9f * random.nextFloat();
    }

    private void bindImage(Binding binding, Type.Image type) {
        device.samplers().bind(binding, Sampler.of(Sampler.Filter.LINEAR, Sampler.Wrap.MIRROR));
        if (type.usage() == Type.Usage.SAMPLER) {
            return;
        }
        Image image = image(type);
        for (int level = 0; level < image.levels(); level++) {
            paint(image, level);
        }
        device.images().bind(binding, image);
        if (type.usage() == Type.Usage.STORAGE) {
            storage.add(results -> {
                results.begin("image " + binding);
                forEachTexel(image, 0, (x, y, slice) -> {
                    for (int channel = 0; channel < 4; channel++) {
                        results.add(
                                type.sampled(),
                                Integer.SIZE,
                                image.read(x, y, slice, 0, 0).bits(channel));
                    }
                });
            });
        }
    }

    private Image image(Type.Image type) {
        Shape shape = switch (type.dimension()) {
            case D1, BUFFER -> Shape.LINE;
            case D2, RECTANGLE, SUBPASS -> Shape.PLANE;
            case D3 -> Shape.VOLUME;
            case CUBE -> Shape.CUBE;
        };
        return new Image(
                shape,
                Format.of(type.sampled() != BaseType.FLOAT, type.channels()),
                IMAGE_SIDE,
                shape == Shape.LINE ? 1 : IMAGE_SIDE,
                (shape == Shape.CUBE ? 6 : 1) * (type.arrayed() || shape == Shape.VOLUME ? 4 : 1),
                type.usage() == Type.Usage.STORAGE || type.multisampled() ? 1 : levels,
                type.multisampled() ? 4 : 1);
    }

    private void paint(Image image, int level) {
        forEachTexel(image, level, (x, y, slice) -> {
            for (int sample = 0; sample < image.samples(); sample++) {
                Texel texel = image.format().isInteger()
                        ? new Texel(random.nextInt(4), random.nextInt(4), random.nextInt(4), 1)
                        : Texel.of(fraction(), fraction(), fraction(), fraction());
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
