package shale.ir.core.store;

import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Constant;
import shale.ir.api.Shader;
import shale.ir.api.Value;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Floats;
import shale.ir.api.opcode.Opcode;
import shale.ir.api.opcode.OpcodeTable;
import shale.ir.api.opcode.OperandType;
import shale.ir.api.source.Positions;
import shale.ir.api.source.SourceFiles;
import shale.ir.api.type.Access;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.SpecExpression;
import shale.ir.api.type.Type;

/** Reads the terms that both declarations and instructions hold: constants, types and specialization expressions. */
final class TermParser {
    private static final int MAX_NESTING = 256;

    private final Tokens tokens;
    private final OpcodeTable opcodes;
    private int nesting;

    /** The size and width of a value. */
    record Shape(int bitSize, int width) {}

    /** An array's length or a descriptor count. */
    record Length(int count, @Nullable SpecExpression symbolic) {}

    TermParser(Tokens tokens, OpcodeTable opcodes) {
        this.tokens = tokens;
        this.opcodes = opcodes;
    }

    Shape shape() {
        return shape(tokens.take());
    }

    private Shape shape(String word) {
        int cross = word.indexOf('x');
        try {
            int bitSize = Integer.parseInt(cross < 0 ? word : word.substring(0, cross));
            int width = cross < 0 ? 1 : Integer.parseInt(word.substring(cross + 1));
            if (Value.isBitSize(bitSize) && Value.isWidth(width)) {
                return new Shape(bitSize, width);
            }
        } catch (NumberFormatException notShape) {
            throw tokens.rejected("expected a size such as 32 or 32x4");
        }
        throw tokens.rejected("a value has 1, 8, 16, 32 or 64 bits, and 1 to 4, 8 or 16 components");
    }

    /** A scalar or a bracketed list of them, then a size, which is 32 if it is left out. */
    Constant constant(Shader shader) {
        boolean listed = tokens.accept("(");
        List<IntToLongFunction> scalars = listed ? tokens.list(this::scalar) : List.of(scalar());
        if (listed) {
            tokens.expect(")");
        }
        int bitSize = size();
        return shader.constant(
                bitSize,
                scalars.stream()
                        .mapToLong(scalar -> scalar.applyAsLong(bitSize))
                        .toArray());
    }

    private int size() {
        return tokens.accept(":") ? shape().bitSize() : 32;
    }

    /** A scalar's bits depend on the size, which follows it. */
    private IntToLongFunction scalar() {
        long position = tokens.position();
        if (tokens.peek().contains(".")) {
            double real = real();
            return bitSize -> {
                if (!OperandType.FLOAT.allows(bitSize)) {
                    throw tokens.error(position, "no float has " + bitSize + " bits");
                }
                return Floats.bits(real, bitSize);
            };
        }
        long bits = tokens.accept("true") ? -1 : tokens.accept("false") ? 0 : tokens.number();
        return bitSize -> {
            if (Bits.truncate(bits, bitSize) != bits && Bits.signed(bits, bitSize) != bits) {
                throw tokens.error(position, "this number does not fit " + bitSize + " bits");
            }
            return Bits.truncate(bits, bitSize);
        };
    }

    private double real() {
        try {
            return Double.parseDouble(tokens.take());
        } catch (NumberFormatException notNumber) {
            throw tokens.rejected("expected a number");
        }
    }

    Type type() {
        return nested(() -> switch (tokens.peek()) {
            case "matrix" -> matrix();
            case "array" -> array();
            case "struct" -> struct();
            case "image" -> image();
            default -> vector();
        });
    }

    private Type.Vector vector() {
        for (BaseType base : BaseType.values()) {
            if (tokens.peek().startsWith(Words.of(base))) {
                Shape shape = shape(tokens.take().substring(Words.of(base).length()));
                return new Type.Vector(base, shape.bitSize(), shape.width(), tokens.field("stride"));
            }
        }
        throw tokens.expected("a type");
    }

    private Type matrix() {
        tokens.take();
        tokens.expect("(");
        int columns = tokens.count();
        Type.Vector column = vector();
        boolean rowMajor = tokens.accept("row_major");
        tokens.expect(")");
        return new Type.Matrix(column.bitSize(), columns, column.width(), tokens.field("stride"), rowMajor);
    }

    private Type array() {
        tokens.take();
        Length length = length();
        tokens.expect("(");
        Type element = type();
        tokens.expect(")");
        return new Type.Array(element, length.count(), tokens.field("stride"), length.symbolic());
    }

    Length length() {
        tokens.expect("[");
        int count = tokens.peek().equals("]") ? 0 : tokens.count();
        SpecExpression symbolic = tokens.accept("=") ? expression() : null;
        tokens.expect("]");
        return new Length(count, symbolic);
    }

    private Type struct() {
        tokens.take();
        String name = tokens.string();
        tokens.expect("{");
        List<Type.Member> members = tokens.peek().equals("}")
                ? List.of()
                : tokens.list(() ->
                        new Type.Member(tokens.string(), type(), tokens.field("offset"), tokens.flags(Access.NAMES)));
        tokens.expect("}");
        return new Type.Struct(name, members);
    }

    private Type image() {
        tokens.take();
        tokens.expect("(");
        Type.Usage usage = tokens.choice(Type.Usage.class);
        Type.Dimension dimension = tokens.choice(Type.Dimension.class);
        BaseType sampled = tokens.choice(BaseType.class);
        boolean arrayed = tokens.accept("arrayed");
        boolean multisampled = tokens.accept("multisampled");
        boolean shadow = tokens.accept("shadow");
        String format = tokens.peek().equals(")") ? "" : tokens.string();
        tokens.expect(")");
        return new Type.Image(usage, dimension, arrayed, multisampled, shadow, sampled, format);
    }

    SpecExpression expression() {
        if (tokens.accept("spec")) {
            tokens.expect("(");
            int id = tokens.count();
            String name = tokens.string();
            BaseType base = tokens.choice(BaseType.class);
            SpecExpression.Literal value = literal();
            tokens.expect(")");
            return new SpecExpression.Parameter(id, name, base, value.bitSize(), value.bits());
        }
        Opcode opcode = opcodes.find(tokens.peek());
        if (opcode == null) {
            return literal();
        }
        tokens.take();
        tokens.expect("(");
        List<SpecExpression> operands = nested(() -> tokens.list(this::expression));
        tokens.expect(")");
        return new SpecExpression.Applied(opcode, size(), operands);
    }

    private SpecExpression.Literal literal() {
        IntToLongFunction scalar = scalar();
        int bitSize = size();
        return new SpecExpression.Literal(bitSize, scalar.applyAsLong(bitSize));
    }

    /** Reads {@code at [file:]line:column} if it is next. */
    long position(SourceFiles sources, long otherwise) {
        if (!tokens.accept("at")) {
            return otherwise;
        }
        int first = tokens.count();
        tokens.expect(":");
        int second = tokens.count();
        if (!tokens.accept(":")) {
            return Positions.of(0, first, second);
        }
        int column = tokens.count();
        if (first >= Math.min(sources.size(), Positions.MAX_FILES)) {
            throw tokens.rejected("there is no file " + first);
        }
        return Positions.of(first, second, column);
    }

    private <T> T nested(Supplier<T> inner) {
        if (++nesting > MAX_NESTING) {
            throw tokens.error(tokens.position(), "this nests more than " + MAX_NESTING + " deep");
        }
        T term = inner.get();
        nesting--;
        return term;
    }
}
