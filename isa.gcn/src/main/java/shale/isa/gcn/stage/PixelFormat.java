package shale.isa.gcn.stage;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shale.ir.api.Instruction;
import shale.isa.gcn.abi.BufferFormat;
import shale.isa.gcn.abi.StageSettings.ColourFormat;

/**
 * A Vulkan format, as far as vertex fetch and colour export care.
 *
 * @param channels the channels' letters, from the lowest bits up
 * @param bits the size of the first channel
 * @param number one of the number formats of {@link BufferFormat}
 */
record PixelFormat(String name, String channels, int bits, int number) {
    private static final Pattern NAME =
            Pattern.compile("((?:[RGBA]\\d\\d?){1,4})_([US](?:NORM|SCALED|INT|FLOAT)|SRGB)(_PACK(?:8|16|32))?");
    private static final Pattern CHANNEL = Pattern.compile("([RGBA])(\\d+)");
    private static final int PACKED_BITS = 10;
    private static final int DATA_2_10_10_10 = 9;

    /** The hardware's data formats by number of channels. It has none for three small ones, so a fourth is fetched. */
    private static final int[] BYTE_FORMATS = {1, 3, 10, 10};

    private static final int[] SHORT_FORMATS = {2, 5, 12, 12};

    /**
     * Reads a name such as {@code R8G8B8A8_UNORM}.
     *
     * @param user the instruction that an error is reported at
     */
    static PixelFormat parse(String name, Instruction user) {
        Matcher format = NAME.matcher(name);
        if (!format.matches()) {
            throw user.error("'" + name + "' is not a Vulkan format with colour channels, such as R8G8B8A8_UNORM");
        }
        boolean packed = format.group(3) != null;
        StringBuilder channels = new StringBuilder();
        int bits = 0;
        for (Matcher channel = CHANNEL.matcher(format.group(1)); channel.find(); ) {
            // A packed format lists its channels from the highest bits down.
            channels.insert(packed ? 0 : channels.length(), channel.group(1));
            bits = packed || bits == 0 ? Integer.parseInt(channel.group(2)) : bits;
        }
        int number = switch (format.group(2)) {
            case "UNORM", "SRGB" -> BufferFormat.UNORM;
            case "SNORM" -> BufferFormat.SNORM;
            case "USCALED" -> BufferFormat.USCALED;
            case "SSCALED" -> BufferFormat.SSCALED;
            case "UINT" -> BufferFormat.UINT;
            case "SINT" -> BufferFormat.SINT;
            default -> BufferFormat.FLOAT;
        };
        return new PixelFormat(name, channels.toString(), bits, number);
    }

    boolean isInteger() {
        return number == BufferFormat.UINT || number == BufferFormat.SINT;
    }

    /** Whether it has three channels of 10 bits and a signed one of 2. */
    boolean hasSignedTwoBitAlpha() {
        return bits == PACKED_BITS
                && (number == BufferFormat.SNORM || number == BufferFormat.SSCALED || number == BufferFormat.SINT);
    }

    /** How the hardware fetches it as a vertex attribute. */
    BufferFormat asVertexFormat(Instruction user) {
        int count = channels.length();
        boolean real = number == BufferFormat.FLOAT;
        boolean uniform = !name.contains("SRGB") && !name.endsWith("PACK16") && !name.endsWith("PACK8");
        if (uniform && bits == Integer.SIZE && (real || isInteger())) {
            return BufferFormat.words(count, number);
        }
        if (uniform && (bits == Short.SIZE || (bits == Byte.SIZE && !real))) {
            return new BufferFormat((bits == Byte.SIZE ? BYTE_FORMATS : SHORT_FORMATS)[count - 1], number);
        }
        if (uniform && bits == PACKED_BITS && count == 4 && !real) {
            return new BufferFormat(DATA_2_10_10_10, number);
        }
        throw user.error("the vertex format " + name + " is not supported");
    }

    /** The cheapest export that loses nothing of a colour target in this format. */
    ColourFormat asColourFormat() {
        if (bits > Short.SIZE) {
            return ColourFormat.RGBA32;
        }
        return switch (number) {
            case BufferFormat.UINT -> ColourFormat.UINT16;
            case BufferFormat.SINT -> ColourFormat.SINT16;
            case BufferFormat.UNORM -> bits == Short.SIZE ? ColourFormat.UNORM16 : ColourFormat.FLOAT16;
            case BufferFormat.SNORM -> bits == Short.SIZE ? ColourFormat.SNORM16 : ColourFormat.FLOAT16;
            default -> ColourFormat.FLOAT16;
        };
    }
}
