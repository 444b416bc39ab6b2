package shale.ir.core.store;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import shale.ir.api.BuiltIn;
import shale.ir.api.Placement;
import shale.ir.api.Shader;
import shale.ir.api.Stage;
import shale.ir.api.Variable;
import shale.ir.api.opcode.FloatMode;
import shale.ir.api.source.Positions;
import shale.ir.api.type.Access;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.SpecExpression;
import shale.ir.api.type.Type;

/** Prints what comes before a shader's body, and the types and expressions that instructions also hold. */
final class DeclarationPrinter {
    private final Shader shader;
    private final StringBuilder text;
    private final Map<Variable, String> names = new HashMap<>();

    DeclarationPrinter(Shader shader, StringBuilder text) {
        this.shader = shader;
        this.text = text;
    }

    void print(boolean positions) {
        line("shader " + Words.of(shader.stage()));
        for (int file = 0; positions && file < shader.sources().size(); file++) {
            line("file " + Lexer.quote(shader.sources().name(file)));
        }
        if (!shader.preparedFor().isEmpty()) {
            line("prepared_for " + Lexer.quote(shader.preparedFor()));
        }
        if (shader.stage() == Stage.COMPUTE) {
            line("workgroup_size " + expressions(shader.workgroupSize()));
        }
        shader.flags().forEach(flag -> line("flag " + Words.of(flag)));
        for (int bitSize = 16; bitSize <= 64; bitSize *= 2) {
            FloatMode mode = shader.floatModes().of(bitSize);
            if (!mode.equals(FloatMode.DEFAULT)) {
                line("float_mode " + bitSize + " " + Words.of(mode.rounding()) + word(mode.denormals(), "denormals")
                        + word(mode.specials(), "specials"));
            }
        }
        setting("boolean_size", shader.booleanSize(), 1);
        setting("shared_bytes", shader.sharedBytes(), 0);
        setting("scratch_bytes", shader.scratchBytes(), 0);
        if (shader.constantData().length > 0) {
            line("constant_data " + Lexer.quote(HexFormat.of().formatHex(shader.constantData())));
        }
        Set<String> taken = new HashSet<>();
        for (Variable variable : shader.variables()) {
            line(declaration(variable, taken) + (positions ? position(variable.position()) : ""));
        }
    }

    private void line(String line) {
        text.append(line).append('\n');
    }

    private void setting(String name, int value, int usual) {
        if (value != usual) {
            line(name + " " + value);
        }
    }

    String position(long position) {
        if (position == Positions.NONE
                || Positions.file(position) >= shader.sources().size()) {
            return "";
        }
        String file = Positions.file(position) == 0 ? "" : Positions.file(position) + ":";
        return " at " + file + Math.max(0, shader.sources().reportedLine(position)) + ":" + Positions.column(position);
    }

    String name(Variable variable) {
        return names.getOrDefault(variable, "@removed");
    }

    private String declaration(Variable variable, Set<String> taken) {
        String name = variable.name();
        String label = !name.isEmpty() && name.chars().allMatch(part -> Lexer.isWordPart((char) part)) ? name : "_";
        while (!taken.add(label)) {
            label += "." + names.size();
        }
        names.put(variable, "@" + label);
        String flags = Words.flags(variable.flags(), Words.VARIABLE_FLAGS, " ");
        long[] initializer = variable.initializer();
        return "variable @" + label
                + word(!label.equals(name), Lexer.quote(name))
                + " " + Words.of(variable.space())
                + " " + type(variable.type())
                + placement(variable.placement())
                + word(!flags.isEmpty(), flags)
                + (initializer == null ? "" : " = " + scalars(initializer));
    }

    private static String scalars(long[] bits) {
        return Arrays.stream(bits)
                .mapToObj(scalar -> Words.scalar(scalar, 64, null))
                .collect(Collectors.joining(", ", "(", ")"));
    }

    private static String placement(Placement placement) {
        if (placement instanceof Placement.Slot slot) {
            return " location=" + slot.location()
                    + field("component", slot.component())
                    + field("blend_index", slot.blendIndex())
                    + word(slot.interpolation() != Placement.Interpolation.SMOOTH, Words.of(slot.interpolation()))
                    + word(slot.sampling() != Placement.Sampling.CENTER, Words.of(slot.sampling()));
        }
        if (placement instanceof Placement.Descriptor descriptor) {
            return " set=" + descriptor.set() + " binding=" + descriptor.binding()
                    + word(descriptor.arrayed(), length(descriptor.count(), descriptor.symbolicCount()))
                    + field("attachment", descriptor.attachment());
        }
        return placement instanceof BuiltIn builtIn ? " built_in=" + Words.of(builtIn) : "";
    }

    static String type(Type type) {
        if (type instanceof Type.Vector vector) {
            return Words.of(vector.base())
                    + Words.shape(vector.bitSize(), vector.width())
                    + field("stride", vector.stride());
        }
        if (type instanceof Type.Matrix matrix) {
            return "matrix(" + matrix.columns() + " "
                    + type(new Type.Vector(BaseType.FLOAT, matrix.bitSize(), matrix.rows()))
                    + word(matrix.rowMajor(), "row_major") + ")" + field("stride", matrix.stride());
        }
        if (type instanceof Type.Array array) {
            return "array" + length(array.length(), array.symbolicLength()) + "(" + type(array.element()) + ")"
                    + field("stride", array.stride());
        }
        if (type instanceof Type.Struct struct) {
            return "struct " + Lexer.quote(struct.name())
                    + struct.members().stream()
                            .map(DeclarationPrinter::member)
                            .collect(Collectors.joining(", ", " {", "}"));
        }
        Type.Image image = (Type.Image) type;
        return "image(" + Words.of(image.usage()) + " " + Words.of(image.dimension()) + " " + Words.of(image.sampled())
                + word(image.arrayed(), "arrayed")
                + word(image.multisampled(), "multisampled")
                + word(image.shadow(), "shadow")
                + word(!image.format().isEmpty(), Lexer.quote(image.format()))
                + ")";
    }

    private static String member(Type.Member member) {
        return Lexer.quote(member.name()) + " " + type(member.type()) + field("offset", member.offset())
                + word(member.access() != 0, Words.flags(member.access(), Access.NAMES, " "));
    }

    private static String length(int length, @Nullable SpecExpression symbolic) {
        return "[" + (symbolic != null ? length + " = " + expression(symbolic) : length == 0 ? "" : length) + "]";
    }

    static String expression(SpecExpression expression) {
        if (expression instanceof SpecExpression.Parameter parameter) {
            return "spec(" + parameter.id() + " " + Lexer.quote(parameter.name()) + " " + Words.of(parameter.base())
                    + " " + Words.scalar(parameter.defaultBits(), parameter.bitSize(), parameter.base()) + ":"
                    + parameter.bitSize() + ")";
        }
        if (expression instanceof SpecExpression.Applied applied) {
            return applied.opcode().mnemonic() + "(" + expressions(applied.operands()) + "):" + applied.bitSize();
        }
        int bitSize = expression.bitSize();
        return Words.scalar(expression.defaultValue(), bitSize, null) + (bitSize == 32 ? "" : ":" + bitSize);
    }

    private static String expressions(List<SpecExpression> expressions) {
        return expressions.stream().map(DeclarationPrinter::expression).collect(Collectors.joining(", "));
    }

    /** A field that is left out when it is 0. */
    static String field(String key, int value) {
        return value == 0 ? "" : " " + key + "=" + value;
    }

    private static String word(boolean present, String word) {
        return present ? " " + word : "";
    }
}
