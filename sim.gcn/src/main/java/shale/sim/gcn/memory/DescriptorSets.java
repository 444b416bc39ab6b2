package shale.sim.gcn.memory;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shale.isa.gcn.Chip;
import shale.isa.gcn.abi.BufferDescriptor;
import shale.isa.gcn.abi.DescriptorRange;
import shale.isa.gcn.abi.Launch;
import shale.sim.core.Binding;
import shale.sim.core.Buffer;
import shale.sim.core.Device;
import shale.sim.core.image.Image;
import shale.sim.core.image.Sampler;
import shale.sim.core.image.Shape;
import shale.sim.gcn.wave.Fault;

/**
 * Writes a device's bindings as descriptor sets, and finds the resource behind a descriptor again. Images and samplers
 * have no memory, nor has a buffer that is not bound: their descriptors hold a made-up address that numbers the binding.
 */
public final class DescriptorSets {
    private static final int HANDLE_TAG = 0x7f;
    private static final int TAG_SHIFT = 40;
    private static final int TEXEL_BYTES = 16;
    private static final int TYPE_1D = 8;
    private static final int TYPE_2D = 9;
    private static final int TYPE_3D = 10;
    private static final int TYPE_CUBE = 11;
    private static final int TYPE_MULTISAMPLED = 14;
    private static final int TYPE_ARRAY = 4;
    /** Scalar loads are merged and may read past the last descriptor. */
    private static final int PADDING_WORDS = 16;

    private final Launch launch;
    private final AddressSpace space;
    private final List<Binding> handles = new ArrayList<>();
    private Map<Binding, Buffer> buffers = Map.of();
    private Map<Binding, Image> images = Map.of();
    private @Nullable Device device;

    public DescriptorSets(Launch launch, AddressSpace space) {
        this.launch = launch;
        this.space = space;
    }

    public static int pointer(int set) {
        return AddressSpace.SETS + set * AddressSpace.REGION;
    }

    /** Brings the sets up to date with a device's bindings. */
    public void update(Device newDevice) {
        if (newDevice.equals(device)
                && buffers.equals(newDevice.buffers().all())
                && images.equals(newDevice.images().all())) {
            return;
        }
        device = newDevice;
        buffers = Map.copyOf(newDevice.buffers().all());
        images = Map.copyOf(newDevice.images().all());
        handles.clear();
        space.attach(newDevice);
        int[] table = new int
                [launch.descriptors().stream()
                                .mapToInt(DescriptorRange::set)
                                .max()
                                .orElse(0)
                        + PADDING_WORDS];
        Arrays.setAll(table, DescriptorSets::pointer);
        space.map(AddressSpace.SET_TABLE, table);
        launch.descriptors().stream()
                .collect(Collectors.groupingBy(DescriptorRange::set))
                .forEach(this::writeSet);
    }

    private void writeSet(int set, List<DescriptorRange> ranges) {
        int end = ranges.stream()
                .mapToInt(range -> wordOf(range, count(range)))
                .max()
                .orElse(0);
        int[] words = new int[end + PADDING_WORDS];
        for (DescriptorRange range : ranges) {
            for (int element = 0, count = count(range); element < count; element++) {
                int[] descriptor = describe(range.kind(), new Binding(set, range.binding(), element));
                System.arraycopy(descriptor, 0, words, wordOf(range, element), descriptor.length);
            }
        }
        space.map(pointer(set), words);
    }

    private static int wordOf(DescriptorRange range, int element) {
        return (range.offset() + element * range.kind().stride()) / Integer.BYTES;
    }

    /** An array without a size reaches to the last element that is bound. */
    private int count(DescriptorRange range) {
        if (range.count() > 0) {
            return range.count();
        }
        return Stream.of(buffers, images, device().samplers().all())
                        .flatMap(bound -> bound.keySet().stream())
                        .filter(binding -> binding.set() == range.set() && binding.binding() == range.binding())
                        .mapToInt(Binding::element)
                        .max()
                        .orElse(0)
                + 1;
    }

    private int[] describe(DescriptorRange.Kind kind, Binding binding) {
        int handle = handles.size();
        handles.add(binding);
        long address = (long) HANDLE_TAG << TAG_SHIFT | (long) handle << Byte.SIZE;
        Buffer buffer = buffers.get(binding);
        Image image = images.get(binding);
        int[] sampler = {handle, HANDLE_TAG, 0, 0};
        return switch (kind) {
            case BUFFER ->
                new BufferView(
                                buffer == null ? address : buffer.address(),
                                0,
                                false,
                                buffer == null ? 0 : buffer.size(),
                                BufferDescriptor.RAW)
                        .words();
            case TEXEL_BUFFER ->
                BufferView.elements(address, TEXEL_BYTES, image == null ? 0 : image.width(0), launch.chip())
                        .words();
            case IMAGE -> imageWords(handle, image);
            case SAMPLER -> sampler;
            case IMAGE_AND_SAMPLER ->
                IntStream.concat(Arrays.stream(imageWords(handle, image)), Arrays.stream(sampler))
                        .toArray();
        };
    }

    private int[] imageWords(int handle, @Nullable Image image) {
        int[] words = {handle, HANDLE_TAG, 0, 0, 0, 0, 0, 0};
        if (image != null) {
            int lastLevel = image.samples() > 1 ? Integer.numberOfTrailingZeros(image.samples()) : image.levels() - 1;
            words[2] = (image.width(0) - 1) | (image.height(0) - 1) << 14;
            words[3] = BufferDescriptor.IDENTITY_CHANNELS | lastLevel << 16 | type(image) << 28;
            words[4] = image.slices(0) - 1;
            words[5] = launch.chip() == Chip.GFX803 && image.shape() != Shape.VOLUME ? words[4] << 13 : 0;
        }
        return words;
    }

    private int type(Image image) {
        boolean layered = image.slices(0) > 1;
        if (image.samples() > 1) {
            return TYPE_MULTISAMPLED + (layered ? 1 : 0);
        }
        return switch (image.shape()) {
            case LINE, PLANE -> (dimensions(image) == 1 ? TYPE_1D : TYPE_2D) + (layered ? TYPE_ARRAY : 0);
            case VOLUME -> TYPE_3D;
            case CUBE -> TYPE_CUBE;
        };
    }

    /** The coordinates before any layer or face. gfx900 keeps a line as a plane that is one texel high. */
    int dimensions(Image image) {
        return Math.max(image.shape().axes(), launch.chip() == Chip.GFX900 ? 2 : 1);
    }

    Image image(int[] descriptor) {
        return device().images().get(binding(descriptor[0], descriptor[1] & 0xff));
    }

    Sampler sampler(int[] descriptor) {
        return device().samplers().get(binding(descriptor[0], descriptor[1]));
    }

    static boolean hasMemory(BufferView view) {
        return view.base() >>> TAG_SHIFT != HANDLE_TAG;
    }

    /** The memory in which a buffer descriptor starts. */
    Buffer buffer(BufferView view) {
        return hasMemory(view)
                ? space.bufferAt(view.base(), 0)
                : device().buffers().get(binding(view));
    }

    Image texels(BufferView view) {
        return device().images().get(binding(view));
    }

    private Binding binding(BufferView view) {
        return binding((int) (view.base() >>> Byte.SIZE), HANDLE_TAG);
    }

    private Binding binding(int handle, int tag) {
        if (tag != HANDLE_TAG || handle < 0 || handle >= handles.size()) {
            throw new Fault("the descriptor is not one from a set");
        }
        return handles.get(handle);
    }

    private Device device() {
        return Objects.requireNonNull(device);
    }

    Chip chip() {
        return launch.chip();
    }
}
