package shale.ir.core.store;

import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.CRC32;
import shale.ir.api.Shader;
import shale.ir.api.opcode.OpcodeTable;
import shale.ir.api.source.CompileException;
import shale.ir.api.source.Location;

/**
 * The IR as bytes: a magic number, the version, a checksum of the rest, a table of the distinct tokens, and the index of
 * each token. Counts and indices are unsigned LEB128. Sharing the text form's grammar keeps the two from drifting apart,
 * and since everything is stored by name, the tables of opcodes and intrinsics can change freely.
 */
public final class BinaryForm {
    private static final byte[] MAGIC = {(byte) 0x89, 'S', 'I', 'R'};
    private static final int VERSION = 1;
    private static final int HEADER_BYTES = MAGIC.length + 2 * Integer.BYTES;

    private BinaryForm() {}

    public static boolean recognizes(byte[] bytes) {
        return bytes.length > 0
                && Arrays.equals(
                        bytes, 0, Math.min(bytes.length, MAGIC.length), MAGIC, 0, Math.min(bytes.length, MAGIC.length));
    }

    public static byte[] write(List<Shader> stages) {
        List<Token> tokens = Lexer.split(TextForm.print(stages));
        Map<String, Integer> table = new LinkedHashMap<>();
        tokens.forEach(token -> table.putIfAbsent(token.text(), table.size()));
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        writeCount(body, table.size());
        for (String token : table.keySet()) {
            byte[] bytes = token.getBytes(StandardCharsets.UTF_8);
            writeCount(body, bytes.length);
            body.writeBytes(bytes);
        }
        tokens.forEach(token -> writeCount(body, Objects.requireNonNull(table.get(token.text()))));
        byte[] payload = body.toByteArray();
        return ByteBuffer.allocate(HEADER_BYTES + payload.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(MAGIC)
                .putInt(VERSION)
                .putInt(checksum(ByteBuffer.wrap(payload)))
                .put(payload)
                .array();
    }

    /**
     * Reads and validates the stages in a file.
     *
     * @throws CompileException if it is not valid IR
     */
    public static List<Shader> read(String name, byte[] bytes, OpcodeTable opcodes) {
        Location start = new Location(name, 1, 1, "");
        if (!recognizes(bytes)) {
            throw new CompileException(start, "this is not binary Shale IR");
        }
        List<Token> tokens;
        try {
            ByteBuffer input =
                    ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).position(MAGIC.length);
            int version = input.getInt();
            if (version != VERSION) {
                throw new CompileException(
                        start,
                        "version " + Integer.toUnsignedString(version)
                                + " of binary IR is unknown; Shale reads version " + VERSION);
            }
            if (input.getInt() != checksum(input.slice())) {
                throw new CompileException(start, "the binary IR is truncated or corrupt: its checksum is wrong");
            }
            tokens = readTokens(input);
        } catch (BufferUnderflowException | IndexOutOfBoundsException | IllegalArgumentException malformed) {
            throw new CompileException(start, "the binary IR is truncated or corrupt");
        }
        return ShaderParser.parseAll(new Tokens(name, "", tokens), opcodes);
    }

    private static List<Token> readTokens(ByteBuffer input) {
        List<String> table = new ArrayList<>();
        for (int remaining = readCount(input); remaining > 0; remaining--) {
            int length = readCount(input);
            table.add(StandardCharsets.UTF_8
                    .decode(input.slice(input.position(), length))
                    .toString());
            input.position(input.position() + length);
        }
        List<Token> tokens = new ArrayList<>();
        int line = 1;
        while (input.hasRemaining()) {
            String text = table.get(readCount(input));
            tokens.add(new Token(text, line, 1));
            line += text.equals(Token.LINE_END) ? 1 : 0;
        }
        return tokens;
    }

    private static void writeCount(ByteArrayOutputStream output, int count) {
        int rest = count;
        for (; rest >= 0x80; rest >>>= 7) {
            output.write(rest | 0x80);
        }
        output.write(rest);
    }

    private static int readCount(ByteBuffer input) {
        int count = 0;
        for (int shift = 0; ; shift += 7) {
            byte part = input.get();
            count |= (part & 0x7f) << shift;
            if (part >= 0) {
                return count;
            }
        }
    }

    private static int checksum(ByteBuffer bytes) {
        CRC32 checksum = new CRC32();
        checksum.update(bytes);
        return (int) checksum.getValue();
    }
}
