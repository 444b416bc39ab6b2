package shale.backend.spirv;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import shale.ir.api.service.MachineCode;
import shale.isa.spirv.Capability;
import shale.isa.spirv.Decoration;
import shale.isa.spirv.ExecutionMode;
import shale.isa.spirv.Spv;
import shale.isa.spirv.StorageClass;

/** A finished module. Its listing is input for {@code spirv-as}, in which {@code !} marks a word given as a number. */
record SpirvCode(byte[] bytes) implements MachineCode {
    @Override
    public Optional<String> moduleExtension() {
        return Optional.of("spv");
    }

    @Override
    public Map<String, Long> statistics() {
        IntBuffer words = words();
        long instructions = 0;
        for (int at = Spv.HEADER_WORDS; at < words.limit(); at += words.get(at) >>> 16) {
            instructions++;
        }
        Map<String, Long> figures = new LinkedHashMap<>();
        figures.put("instructions", instructions);
        figures.put("code_bytes", (long) bytes.length);
        figures.put("waves", 0L);
        return figures;
    }

    @Override
    public String listing(Set<Annotation> annotations) {
        IntBuffer words = words();
        StringBuilder text = new StringBuilder("; SPIR-V 1." + (words.get(1) >> 8 & 0xff) + "\n");
        for (int at = Spv.HEADER_WORDS; at < words.limit(); at += words.get(at) >>> 16) {
            text.append(line(at, words.slice(at, words.get(at) >>> 16))).append('\n');
        }
        return text.toString();
    }

    private IntBuffer words() {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
    }

    private String line(int start, IntBuffer words) {
        Spv opcode = Objects.requireNonNull(Spv.of(words.get() & 0xffff));
        StringBuilder line = new StringBuilder("Op" + opcode);
        for (int operand = 0; words.hasRemaining(); operand++) {
            char kind =
                    opcode.operands().charAt(Math.min(operand, opcode.operands().length() - 1));
            if (kind == 'r') {
                line.insert(0, "%" + words.get() + " = ");
            } else if (opcode == Spv.Decorate && operand == 2 && words.get(2) == Decoration.BuiltIn.number()) {
                line.append(' ').append(operand('e', words.get()));
            } else {
                line.append(' ').append(kind == 's' ? string(start, words) : operand(kind, words.get()));
            }
        }
        return line.toString();
    }

    private static String operand(char kind, int word) {
        return switch (kind) {
            case 'C' -> String.valueOf(Capability.of(word));
            case 'D' -> String.valueOf(Decoration.of(word));
            case 'S' -> String.valueOf(StorageClass.of(word));
            case 'X' -> String.valueOf(ExecutionMode.of(word));
            case 'n' -> Integer.toUnsignedString(word);
            case 'e' -> "!" + Integer.toUnsignedString(word);
            default -> "%" + word;
        };
    }

    private String string(int start, IntBuffer words) {
        int offset = (start + words.position()) * Integer.BYTES;
        int length = 0;
        while (bytes[offset + length] != 0) {
            length++;
        }
        words.position(words.position() + length / Integer.BYTES + 1);
        String text = new String(bytes, offset, length, StandardCharsets.UTF_8);
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
