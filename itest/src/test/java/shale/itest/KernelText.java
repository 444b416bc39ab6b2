package shale.itest;

import java.util.List;
import java.util.Locale;
import shale.ir.api.opcode.FloatMode;
import shale.sim.core.Buffer;

/** Writes a kernel as IR text. It reads 64-bit words from binding 0 and writes them to binding 1. */
final class KernelText {
    /** The words that each sample has in each buffer. */
    static final int STRIDE = 32;

    private final StringBuilder body = new StringBuilder();
    private int values;

    static int offset(int sample, int word) {
        return (sample * STRIDE + word) * Long.BYTES;
    }

    /** Stores an operand. The bits above it are not zero, as in a register that something wider has used. */
    static void put(Buffer operands, int offset, long bits, int size) {
        operands.store(offset, Long.BYTES, size == Long.SIZE ? bits : bits | 0x5aa5c33c96e1L << size);
    }

    static String literal(long bits, int size) {
        return (size == 1 ? Boolean.toString(bits != 0) : "0x" + Long.toHexString(bits)) + ":" + size;
    }

    /** The first word of the sample whose number is a built-in value. */
    String sampleOf(String builtIn) {
        return emit(
                32, 1, "imul " + emit(32, 1, "load_built_in component=0 built_in=" + builtIn) + ", " + STRIDE + ":32");
    }

    String add(String start, int words) {
        return emit(32, 1, "iadd " + start + ", " + words + ":32");
    }

    String load(String word, int size, boolean bool) {
        String wide = emit(64, 1, "load_deref deref=" + element("operands", word));
        if (bool) {
            return emit(size, 1, "i2b " + emit(64, 1, "iand " + wide + ", 1:64"));
        }
        return size == Long.SIZE ? wide : emit(size, 1, "u2u " + wide);
    }

    String vector(List<String> components, int size) {
        return components.size() == 1
                ? components.get(0)
                : emit(size, components.size(), "vec " + String.join(", ", components));
    }

    /** Stores each component, zero-extended. */
    void store(String word, String value, int size, int width) {
        for (int component = 0; component < width; component++) {
            String scalar = width == 1 ? value : emit(size, 1, "swizzle " + value + " [" + component + "]");
            String wide = size == Long.SIZE ? scalar : emit(64, 1, (size == 1 ? "b2i " : "u2u ") + scalar);
            String target = element("results", add(word, component));
            body.append("store_deref deref=%s data=%s write_mask=1\n".formatted(target, wide));
        }
    }

    String emit(int size, int width, String instruction) {
        return define(":" + size + (width == 1 ? "" : "x" + width), instruction);
    }

    String finish(int invocations, FloatMode mode) {
        String modeText =
                mode.rounding().name().toLowerCase(Locale.ROOT) + (mode.denormals() ? " denormals specials" : "");
        return """
                shader compute
                workgroup_size %d, 1, 1
                float_mode 16 %2$s
                float_mode 32 %2$s
                float_mode 64 %2$s
                variable @operands storage_buffer struct "In" {"words" array[](uint64) stride=8} set=0 binding=0 read_only restrict
                variable @results storage_buffer struct "Out" {"words" array[](uint64) stride=8} set=0 binding=1 restrict
                {
                %3$s}
                """.formatted(invocations, modeText, body);
    }

    private String element(String buffer, String index) {
        String block =
                define("", "deref_variable @" + buffer + " " + emit(32, 1, "resource @" + buffer + " index=0:32"));
        return define("", "deref_element " + define("", "deref_member " + block + ", 0") + ", " + index);
    }

    private String define(String type, String instruction) {
        String name = "%" + values++;
        body.append(name).append(type).append(" = ").append(instruction).append('\n');
        return name;
    }
}
