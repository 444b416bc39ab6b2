package shale.isa.gcn.stage;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import shale.ir.api.Attribute;
import shale.ir.api.Intrinsic;
import shale.ir.api.opcode.Op;
import shale.isa.gcn.Chip;
import shale.isa.gcn.abi.BufferFormat;
import shale.isa.gcn.abi.StageSettings.VertexAttribute;
import shale.isa.gcn.abi.StageSettings.VertexBuffer;
import shale.isa.gcn.layout.Usage;

/** Fetches vertex attributes from one buffer, in whose elements each location has 16 bytes. */
final class VertexFetch<V> {
    private static final int LOCATION_BYTES = 16;
    private static final String CHANNELS = "RGBA";

    private final WaveBuilder<V> wave;
    private final Usage usage;
    private final Map<Integer, String> formats;
    private final SortedMap<Integer, VertexAttribute> attributes = new TreeMap<>();

    private record Fetched(int location) {}

    VertexFetch(WaveBuilder<V> wave, Usage usage, Map<Integer, String> formats) {
        this.wave = wave;
        this.usage = usage;
        this.formats = formats;
    }

    /** One component of an attribute. The first load of a location fetches all that the shader reads of it. */
    V component(Intrinsic load, V vertex) {
        int location = load.get(Attribute.LOCATION);
        String name = formats.get(location);
        if (name != null) {
            return converted(load, vertex, PixelFormat.parse(name, load));
        }
        int used = usage.components(location);
        int first = Integer.numberOfTrailingZeros(used);
        int end = Integer.SIZE - Integer.numberOfLeadingZeros(used);
        int offset = declare(location, BufferFormat.words(end, BufferFormat.UINT)) + first * Integer.BYTES;
        return wave.shared(new Fetched(location), () -> wave.fetchVertex(vertex, offset, end - first, null))
                .get(load.get(Attribute.COMPONENT) - first);
    }

    /** A channel that the format lacks reads as 0, or as 1 if it is alpha. */
    private V converted(Intrinsic load, V vertex, PixelFormat format) {
        int location = load.get(Attribute.LOCATION);
        BufferFormat fetched = format.asVertexFormat(load);
        char letter = CHANNELS.charAt(load.get(Attribute.COMPONENT));
        int channel = format.channels().indexOf(letter);
        int offset = declare(location, fetched);
        if (channel < 0) {
            return letter != 'A' ? wave.constant(0) : format.isInteger() ? wave.constant(1) : wave.real(1);
        }
        int channels = format.channels().length();
        V value = wave.shared(new Fetched(location), () -> wave.fetchVertex(vertex, offset, channels, fetched))
                .get(channel);
        return letter == 'A' && format.hasSignedTwoBitAlpha() && wave.chip() == Chip.GFX803
                ? signedAlpha(value, format.number())
                : value;
    }

    /** gfx803 reads a 2-bit alpha as unsigned, whatever the format says. */
    private V signedAlpha(V alpha, int number) {
        if (number == BufferFormat.SINT) {
            return twoSignedBits(alpha);
        }
        if (number == BufferFormat.SSCALED) {
            return wave.apply(Op.I2F, twoSignedBits(wave.apply(Op.F2I, alpha)));
        }
        V thirds = wave.apply(Op.FROUND_EVEN, wave.apply(Op.FMUL, wave.real(3), alpha));
        return wave.apply(Op.FMAX, wave.real(-1), signedAlpha(thirds, BufferFormat.SSCALED));
    }

    private V twoSignedBits(V bits) {
        return wave.apply(Op.IBFE, bits, wave.constant(0), wave.constant(2));
    }

    /** Returns the attribute's offset. */
    private int declare(int location, BufferFormat format) {
        attributes.put(location, new VertexAttribute(location, location * LOCATION_BYTES, format));
        return location * LOCATION_BYTES;
    }

    List<VertexBuffer> buffers() {
        if (attributes.isEmpty()) {
            return List.of();
        }
        int stride = (attributes.lastKey() + 1) * LOCATION_BYTES;
        return List.of(new VertexBuffer(0, stride, false, List.copyOf(attributes.values())));
    }
}
