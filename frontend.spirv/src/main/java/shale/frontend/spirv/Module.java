package shale.frontend.spirv;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import shale.isa.spirv.Capability;
import shale.isa.spirv.Spv;

/** A module split into instructions, with the definition of each id and the blocks of each function. */
final class Module {
    private static final int NEWEST_VERSION = 0x10600;

    final Decorations decorations = new Decorations();

    private final List<Statement> preamble = new ArrayList<>();
    private final Map<Integer, Statement> definitions = new HashMap<>();

    /** What follows each function or label, up to the next. For a function, that is its parameters and its first label. */
    private final Map<Integer, List<Statement>> contents = new HashMap<>();

    Module(byte[] bytes) {
        ByteOrder order = byteOrder(bytes);
        if (order == null || bytes.length % Integer.BYTES != 0 || bytes.length < Spv.HEADER_WORDS * Integer.BYTES) {
            throw Refusal.malformed(
                    order == null ? "the file does not start with the magic number" : "the file is truncated");
        }
        IntBuffer words = ByteBuffer.wrap(bytes).order(order).asIntBuffer();
        int version = words.get(1);
        if (Integer.compareUnsigned(version, NEWEST_VERSION) > 0) {
            throw Refusal.unsupported("SPIR-V " + (version >>> 16) + "." + (version >> 8 & 0xff));
        }
        List<Statement> current = preamble;
        Spv last = Spv.Nop;
        for (int at = Spv.HEADER_WORDS; at < words.limit(); at += words.get(at) >>> 16) {
            Statement statement = read(words, at);
            current = file(statement, current);
            last = statement.opcode();
        }
        if (current != preamble && last != Spv.FunctionEnd) {
            throw Refusal.malformed("the file is truncated");
        }
    }

    /** The order in which bytes start with the magic number, if they do. */
    static @Nullable ByteOrder byteOrder(byte[] bytes) {
        int first = bytes.length < Integer.BYTES ? 0 : ByteBuffer.wrap(bytes).getInt();
        return first == Spv.MAGIC
                ? ByteOrder.BIG_ENDIAN
                : Integer.reverseBytes(first) == Spv.MAGIC ? ByteOrder.LITTLE_ENDIAN : null;
    }

    private static Statement read(IntBuffer words, int at) {
        Spv opcode = Spv.of(words.get(at) & 0xffff);
        if (opcode == null) {
            throw Refusal.unsupported("SPIR-V opcode " + (words.get(at) & 0xffff) + ", at word " + at + ",");
        }
        int length = words.get(at) >>> 16;
        int skipped = opcode.hasType() ? 3 : opcode.hasResult() ? 2 : 1;
        if (length < skipped || at + length > words.limit()) {
            throw Refusal.malformed("Op" + opcode + " at word " + at + " is truncated");
        }
        return new Statement(
                opcode,
                opcode.hasType() ? words.get(at + 1) : 0,
                opcode.hasResult() ? words.get(at + skipped - 1) : 0,
                words.slice(at + skipped, length - skipped),
                at);
    }

    /** Adds an instruction to the current list, and returns the list for the next. */
    private List<Statement> file(Statement statement, List<Statement> current) {
        if (statement.opcode().hasResult() && definitions.put(statement.result(), statement) != null) {
            throw Refusal.malformed("%" + statement.result() + " is defined twice");
        }
        switch (statement.opcode()) {
            case Name, MemberName, Decorate, MemberDecorate -> decorations.add(statement);
            case Capability -> {
                if (Capability.of(statement.get(0)) == null) {
                    throw Refusal.unsupported("the capability " + UnsupportedCapabilities.name(statement.get(0)));
                }
            }
            case Function, Label -> {
                if (statement.opcode() == Spv.Label) {
                    current.add(statement);
                }
                return contents.computeIfAbsent(statement.result(), unseen -> new ArrayList<>());
            }
            default -> current.add(statement);
        }
        return current;
    }

    /** The instructions before the first function. */
    List<Statement> preamble() {
        return preamble;
    }

    List<Statement> all(Spv opcode) {
        return preamble.stream()
                .filter(statement -> statement.opcode() == opcode)
                .toList();
    }

    Statement definition(int id) {
        Statement definition = definitions.get(id);
        if (definition == null) {
            throw Refusal.malformed("%" + Integer.toUnsignedString(id) + " is not defined");
        }
        return definition;
    }

    Statement definition(int id, Spv expected) {
        Statement definition = definition(id);
        if (definition.opcode() != expected) {
            throw Refusal.malformed("%" + id + " must be an Op" + expected);
        }
        return definition;
    }

    /** The definition of an id's type. */
    Statement typeOf(int id) {
        return definition(definition(id).type());
    }

    /** What follows a function or a label. A block's list runs on past its terminator, to the next label. */
    List<Statement> contents(int id, Spv kind) {
        definition(id, kind);
        return Objects.requireNonNull(contents.get(id));
    }

    /** The value of a plain integer constant. */
    int constant(int id) {
        return definition(id).opcode() == Spv.ConstantNull
                ? 0
                : definition(id, Spv.Constant).get(0);
    }
}
