package shale.ir.core.store;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import shale.ir.api.BuiltIn;
import shale.ir.api.Placement;
import shale.ir.api.Shader;
import shale.ir.api.Space;
import shale.ir.api.Stage;
import shale.ir.api.Variable;
import shale.ir.api.opcode.FloatMode;
import shale.ir.api.opcode.OpcodeTable;
import shale.ir.api.opcode.OperandType;
import shale.ir.api.opcode.Rounding;
import shale.ir.api.source.CompileException;
import shale.ir.api.source.Diagnostic;
import shale.ir.api.source.Positions;
import shale.ir.api.source.SourceFiles;
import shale.ir.core.validate.Validator;

/** Reads one shader's declarations, has its body read, and validates the whole. */
final class ShaderParser {
    private final Tokens tokens;
    private final TermParser terms;
    private final Shader shader;
    private final Map<String, Variable> variables = new HashMap<>();

    private ShaderParser(Tokens tokens, TermParser terms, Shader shader) {
        this.tokens = tokens;
        this.terms = terms;
        this.shader = shader;
    }

    static List<Shader> parseAll(Tokens tokens, OpcodeTable opcodes) {
        if (tokens.accept(TextForm.HEADER)) {
            if (tokens.count() != TextForm.VERSION) {
                throw tokens.rejected("this version of the IR is unknown; Shale reads version " + TextForm.VERSION);
            }
            tokens.endLine();
        }
        List<Shader> stages = new ArrayList<>();
        do {
            stages.add(parse(tokens, opcodes));
        } while (!tokens.atEnd());
        return stages;
    }

    private static Shader parse(Tokens tokens, OpcodeTable opcodes) {
        long start = tokens.position();
        tokens.expect("shader");
        Stage stage = tokens.choice(Stage.class);
        tokens.endLine();
        SourceFiles sources = new SourceFiles();
        while (tokens.accept("file")) {
            sources.add(tokens.string(), "");
            tokens.endLine();
        }
        boolean standsAlone = sources.size() == 0;
        Shader shader = new Shader(stage, standsAlone ? tokens.asSources() : sources);
        ShaderParser parser = new ShaderParser(tokens, new TermParser(tokens, opcodes), shader);
        while (!tokens.peek().equals("{")) {
            parser.declaration(standsAlone ? tokens.position() : Positions.NONE);
            tokens.endLine();
        }
        BodyParser body = new BodyParser(tokens, parser.terms, opcodes, shader, parser.variables, standsAlone);
        body.parse();
        List<Diagnostic> errors = Validator.problems(shader).stream()
                .map(problem -> Diagnostic.error(
                        tokens.asSources().locate(body.placeOf(problem.instruction(), start)), problem.message()))
                .toList();
        if (!errors.isEmpty()) {
            throw new CompileException(errors);
        }
        return shader;
    }

    private void declaration(long position) {
        switch (tokens.take()) {
            case "prepared_for" -> shader.setPreparedFor(tokens.string());
            case "workgroup_size" -> shader.setWorkgroupSize(tokens.list(terms::expression));
            case "flag" -> shader.flags().add(tokens.choice(Shader.Flag.class));
            case "float_mode" -> floatMode();
            case "boolean_size" -> shader.setBooleanSize(tokens.count());
            case "shared_bytes" -> shader.setSharedBytes(tokens.count());
            case "scratch_bytes" -> shader.setScratchBytes(tokens.count());
            case "constant_data" -> shader.setConstantData(bytes());
            case "variable" -> variable(position);
            default -> throw tokens.rejected("expected a declaration or '{'");
        }
    }

    private void floatMode() {
        int bitSize = tokens.count();
        if (!OperandType.FLOAT.allows(bitSize)) {
            throw tokens.rejected("no float has " + bitSize + " bits");
        }
        FloatMode mode =
                new FloatMode(tokens.choice(Rounding.class), tokens.accept("denormals"), tokens.accept("specials"));
        shader.setFloatModes(shader.floatModes().with(bitSize, mode));
    }

    private byte[] bytes() {
        try {
            return HexFormat.of().parseHex(tokens.string());
        } catch (IllegalArgumentException notHexadecimal) {
            throw tokens.rejected("expected pairs of hexadecimal digits");
        }
    }

    private void variable(long position) {
        String label = tokens.take();
        if (!label.startsWith("@") || variables.containsKey(label)) {
            throw tokens.rejected("expected a new name that starts with '@'");
        }
        String name = tokens.peek().startsWith("\"") ? tokens.string() : label.substring(1);
        Variable variable = shader.addVariable(name, tokens.choice(Space.class), terms.type(), placement());
        variables.put(label, variable);
        variable.setFlags(tokens.flags(Words.VARIABLE_FLAGS));
        if (tokens.accept("=")) {
            tokens.expect("(");
            List<Long> scalars = tokens.peek().equals(")") ? List.of() : tokens.list(tokens::number);
            variable.setInitializer(scalars.stream().mapToLong(Long::longValue).toArray());
            tokens.expect(")");
        }
        variable.setPosition(terms.position(shader.sources(), position));
    }

    private Placement placement() {
        return switch (tokens.peek()) {
            case "location" -> slot();
            case "set", "binding" -> descriptor();
            case "built_in" -> {
                tokens.take();
                tokens.expect("=");
                yield tokens.choice(BuiltIn.class);
            }
            default -> Placement.INTERNAL;
        };
    }

    private Placement slot() {
        return new Placement.Slot(
                tokens.field("location"),
                tokens.field("component"),
                tokens.field("blend_index"),
                Objects.requireNonNullElse(
                        tokens.acceptChoice(List.of(Placement.Interpolation.values())), Placement.Interpolation.SMOOTH),
                Objects.requireNonNullElse(
                        tokens.acceptChoice(List.of(Placement.Sampling.values())), Placement.Sampling.CENTER));
    }

    private Placement descriptor() {
        int set = tokens.field("set");
        int binding = tokens.field("binding");
        boolean arrayed = tokens.peek().equals("[");
        TermParser.Length length = arrayed ? terms.length() : new TermParser.Length(1, null);
        return new Placement.Descriptor(
                set, binding, length.count(), length.symbolic(), arrayed, tokens.field("attachment"));
    }
}
