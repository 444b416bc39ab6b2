package shale.backend.gcn.select.stage;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import shale.backend.common.mir.Operand;
import shale.backend.gcn.abi.PixelFormat;
import shale.backend.gcn.abi.Usage;
import shale.backend.gcn.mir.GcnInstruction;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Selection;
import shale.backend.gcn.select.memory.Descriptors;
import shale.ir.api.Attribute;
import shale.ir.api.Intrinsic;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Field;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.abi.BufferFormat;
import shale.isa.gcn.abi.StageSettings.VertexAttribute;
import shale.isa.gcn.abi.StageSettings.VertexBuffer;

/** Fetches vertex attributes from one buffer, in whose elements each location has 16 bytes. */
final class VertexFetch {
    private static final int LOCATION_BYTES = 16;
    private static final String CHANNELS = "RGBA";

    // spotless:off
    private static final Opcode[] RAW = {
        Opcode.BUFFER_LOAD_DWORD, Opcode.BUFFER_LOAD_DWORDX2, Opcode.BUFFER_LOAD_DWORDX3, Opcode.BUFFER_LOAD_DWORDX4
    };
    private static final Opcode[] CONVERTING = {
        Opcode.TBUFFER_LOAD_FORMAT_X, Opcode.TBUFFER_LOAD_FORMAT_XY,
        Opcode.TBUFFER_LOAD_FORMAT_XYZ, Opcode.TBUFFER_LOAD_FORMAT_XYZW
    };
    // spotless:on

    private final Selection selection;
    private final Emitter emit;
    private final Usage usage;
    private final Descriptors descriptors;
    private final Map<Integer, String> formats;
    private final SortedMap<Integer, VertexAttribute> attributes = new TreeMap<>();

    private record Fetched(int location) {}

    VertexFetch(Selection selection, Usage usage, Descriptors descriptors, Map<Integer, String> formats) {
        this.selection = selection;
        emit = selection.emit();
        this.usage = usage;
        this.descriptors = descriptors;
        this.formats = formats;
    }

    /** One component of an attribute. The first load of a location fetches all that the shader reads of it. */
    Operand component(Intrinsic load, Operand vertex) {
        int location = load.get(Attribute.LOCATION);
        int component = load.get(Attribute.COMPONENT);
        String name = formats.get(location);
        if (name != null) {
            return converted(load, vertex, PixelFormat.parse(name, load));
        }
        int used = usage.components(location);
        int first = Integer.numberOfTrailingZeros(used);
        int end = Integer.SIZE - Integer.numberOfLeadingZeros(used);
        Operand fetched = emit.reuse().get(new Fetched(location), () -> {
            declare(location, BufferFormat.words(end, BufferFormat.UINT));
            return fetch(RAW[end - first - 1], vertex, location * LOCATION_BYTES + first * Integer.BYTES)
                    .value();
        });
        return emit.words(fetched)[component - first];
    }

    /** A channel that the format lacks reads as 0, or as 1 if it is alpha. */
    private Operand converted(Intrinsic load, Operand vertex, PixelFormat format) {
        int location = load.get(Attribute.LOCATION);
        BufferFormat fetched = format.asVertexFormat(load);
        char letter = CHANNELS.charAt(load.get(Attribute.COMPONENT));
        int channel = format.channels().indexOf(letter);
        declare(location, fetched);
        if (channel < 0) {
            return letter != 'A' ? Literals.ZERO : format.isInteger() ? Literals.of(1) : Literals.real(1, Integer.SIZE);
        }
        Operand element = emit.reuse()
                .get(
                        new Fetched(location),
                        () -> fetch(CONVERTING[format.channels().length() - 1], vertex, location * LOCATION_BYTES)
                                .set(Field.DATA_FORMAT, fetched.data())
                                .set(Field.NUMBER_FORMAT, fetched.number())
                                .value());
        Operand value = emit.words(element)[channel];
        return letter == 'A' && format.hasSignedTwoBitAlpha() && emit.chip() == Chip.GFX803
                ? signedAlpha(value, format.number())
                : value;
    }

    /** gfx803 reads a 2-bit alpha as unsigned, whatever the format says. This is right for either reading. */
    private Operand signedAlpha(Operand alpha, int number) {
        if (number == BufferFormat.SINT) {
            return selection.fields().extend(alpha, 2, true);
        }
        Operand scaled = number == BufferFormat.SNORM
                ? emit.vector(Opcode.V_RNDNE_F32, emit.vector(Opcode.V_MUL_F32, Literals.real(3, Integer.SIZE), alpha))
                : alpha;
        Operand bits = emit.vector(Opcode.V_CVT_I32_F32, scaled);
        Operand signed = emit.vector(Opcode.V_CVT_F32_I32, selection.fields().extend(bits, 2, true));
        return number == BufferFormat.SNORM
                ? emit.vector(Opcode.V_MAX_F32, Literals.real(-1, Integer.SIZE), signed)
                : signed;
    }

    private void declare(int location, BufferFormat format) {
        attributes.put(location, new VertexAttribute(location, location * LOCATION_BYTES, format));
    }

    private GcnInstruction fetch(Opcode opcode, Operand vertex, int offset) {
        return emit.builder()
                .emit(opcode, vertex, GcnInstruction.ABSENT, descriptors.vertexBuffer(), Literals.ZERO)
                .set(Field.INDEXED, true)
                .set(Field.IMMEDIATE, offset)
                .reorderable();
    }

    List<VertexBuffer> buffers() {
        if (attributes.isEmpty()) {
            return List.of();
        }
        int stride = (attributes.lastKey() + 1) * LOCATION_BYTES;
        return List.of(new VertexBuffer(0, stride, false, List.copyOf(attributes.values())));
    }
}
