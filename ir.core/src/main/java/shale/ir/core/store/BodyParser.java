package shale.ir.core.store;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Attribute;
import shale.ir.api.Block;
import shale.ir.api.Builder;
import shale.ir.api.Construct;
import shale.ir.api.Deref;
import shale.ir.api.If;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Jump;
import shale.ir.api.Loop;
import shale.ir.api.Operation;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.ir.api.SpecValue;
import shale.ir.api.Swizzle;
import shale.ir.api.Value;
import shale.ir.api.Variable;
import shale.ir.api.opcode.Opcode;
import shale.ir.api.opcode.OpcodeTable;
import shale.ir.api.source.Positions;
import shale.ir.api.type.Type;

/** Reads a shader's instructions. It checks only what it needs to build them, and leaves the rest to the validator. */
final class BodyParser {
    private final Tokens tokens;
    private final TermParser terms;
    private final OpcodeTable opcodes;
    private final Shader shader;
    private final Builder builder;
    private final Map<String, Variable> variables;
    private final boolean standsAlone;
    private final Map<String, Value> values = new HashMap<>();
    private final Map<Instruction, Long> places = new HashMap<>();

    private record Definition(String name, TermParser.@Nullable Shape shape) {}

    /** If the shader stands alone, it names no source files, and positions point into the IR itself. */
    BodyParser(
            Tokens tokens,
            TermParser terms,
            OpcodeTable opcodes,
            Shader shader,
            Map<String, Variable> variables,
            boolean standsAlone) {
        this.tokens = tokens;
        this.terms = terms;
        this.opcodes = opcodes;
        this.shader = shader;
        this.variables = variables;
        this.standsAlone = standsAlone;
        builder = new Builder(shader);
    }

    void parse() {
        block(shader.body(), 0);
        tokens.endLine();
    }

    /** Where in the stored IR an instruction stood. */
    long placeOf(@Nullable Instruction instruction, long otherwise) {
        return places.getOrDefault(instruction, otherwise);
    }

    private void block(Block block, int depth) {
        tokens.expect("{");
        if (depth > Block.MAX_DEPTH) {
            throw tokens.rejected("constructs nest more than " + Block.MAX_DEPTH + " deep");
        }
        tokens.endLine();
        while (!tokens.peek().equals("}") && !isJump(tokens.peek())) {
            statement(block, depth);
            tokens.endLine();
        }
        long place = tokens.position();
        if (isJump(tokens.peek())) {
            locate(jump(block), place);
            tokens.endLine();
        } else {
            places.put(block.endWith(), place);
        }
        tokens.expect("}");
    }

    private static boolean isJump(String word) {
        return word.equals("yield") || word.equals("break") || word.equals("continue");
    }

    private Jump jump(Block block) {
        String word = tokens.take();
        Loop loop = block.loop();
        if (word.equals("break") && loop != null) {
            return block.breakFrom(loop, operands());
        }
        if (!word.equals(Words.of(block.terminator().kind()))) {
            throw tokens.rejected("this block cannot end in '" + word + "'");
        }
        return block.endWith(operands());
    }

    private void locate(Instruction instruction, long place) {
        places.put(instruction, place);
        instruction.setPosition(terms.position(shader.sources(), standsAlone ? place : Positions.NONE));
    }

    private void statement(Block block, int depth) {
        long place = tokens.position();
        List<Definition> definitions = List.of();
        if (tokens.peek().startsWith("%")) {
            definitions = tokens.list(() -> new Definition(newName(), tokens.accept(":") ? terms.shape() : null));
            tokens.expect("=");
        }
        builder.atEnd(block);
        if (tokens.peek().equals("if") || tokens.peek().equals("loop")) {
            construct(definitions, place, depth);
            return;
        }
        TermParser.Shape declared =
                definitions.isEmpty() ? null : definitions.get(0).shape();
        Instruction instruction = instruction(declared == null ? new TermParser.Shape(0, 0) : declared);
        locate(instruction, place);
        TermParser.Shape actual = new TermParser.Shape(instruction.bitSize(), instruction.width());
        if (definitions.size() > Math.min(1, actual.width()) || (declared != null && !declared.equals(actual))) {
            throw tokens.error(
                    place,
                    actual.width() == 0
                            ? "a result is written as %name:size, and only where there is one"
                            : "this gives one value, of size " + Words.shape(actual.bitSize(), actual.width()));
        }
        definitions.forEach(definition -> values.put(definition.name(), instruction));
    }

    private String newName() {
        String name = tokens.take();
        if (!name.startsWith("%") || values.containsKey(name)) {
            throw tokens.rejected("expected a new name that starts with '%'");
        }
        return name;
    }

    private void construct(List<Definition> definitions, long place, int depth) {
        Construct construct = tokens.take().equals("if") ? builder.insert(new If(shader, operand())) : loop();
        construct.setHint(
                Objects.requireNonNullElse(tokens.acceptChoice(List.of(Construct.Hint.values())), Construct.Hint.NONE));
        locate(construct, place);
        for (Definition definition : definitions) {
            TermParser.Shape shape = definition.shape();
            if (shape == null) {
                throw tokens.error(place, definition.name() + " needs a size");
            }
            values.put(definition.name(), construct.addResult(shape.bitSize(), shape.width()));
        }
        block(construct.blocks().get(0), depth + 1);
        if (construct instanceof If branch) {
            if (tokens.accept("else")) {
                block(branch.elseBlock(), depth + 1);
            } else {
                places.put(branch.elseBlock().endWith(), place);
            }
        }
    }

    private Loop loop() {
        Loop loop = builder.insert(new Loop(shader));
        if (tokens.accept("(")) {
            do {
                String name = newName();
                tokens.expect("=");
                values.put(name, loop.addParameter(operand()));
            } while (tokens.accept(","));
            tokens.expect(")");
        }
        return loop;
    }

    private Instruction instruction(TermParser.Shape shape) {
        IntrinsicOp op = tokens.acceptChoice(List.of(IntrinsicOp.values()));
        if (op != null) {
            return builder.emit(intrinsic(op), shape.bitSize(), shape.width());
        }
        int flags = tokens.flags(Words.OPERATION_FLAGS);
        String word = tokens.take();
        return switch (word) {
            case "swizzle" -> swizzle();
            case "spec_value" -> builder.insert(new SpecValue(shader, terms.expression()));
            case "deref_variable" -> {
                Variable variable = variable();
                yield builder.insert(new Deref(shader, new Deref.Root(variable), variable.type(), operands()));
            }
            case "deref_member", "deref_element", "deref_step" -> selection(word);
            case "deref_cast" ->
                builder.cast(
                        operand(),
                        terms.type(),
                        new Deref.Cast(
                                tokens.field("ptr_stride"), tokens.field("align_mul"), tokens.field("align_offset")));
            default -> operation(word, shape.bitSize(), flags);
        };
    }

    private Instruction operation(String word, int bitSize, int flags) {
        OpcodeTable.Spelling spelling = opcodes.resolve(word);
        if (spelling == null) {
            throw tokens.rejected(
                    "there is no opcode '" + word + "'" + (word.contains(".") ? "; is its plug-in loaded?" : ""));
        }
        Opcode opcode = spelling.opcode();
        if (bitSize == 0 || (spelling.freeSize() != 0 && opcode.result().isFree() && spelling.freeSize() != bitSize)) {
            throw tokens.rejected("'" + word + "' needs a result of its size, written as %name:size");
        }
        return builder.insert(new Operation(
                shader, opcode, bitSize, flags, tokens.list(this::operand).toArray(Value[]::new)));
    }

    private Instruction swizzle() {
        Value source = operand();
        tokens.expect("[");
        int[] components =
                tokens.list(tokens::count).stream().mapToInt(Integer::intValue).toArray();
        if (!Value.isWidth(components.length) || Arrays.stream(components).anyMatch(index -> index >= source.width())) {
            throw tokens.rejected("these are not components of a vector of " + source.width());
        }
        tokens.expect("]");
        return builder.insert(new Swizzle(shader, source, components));
    }

    private Deref selection(String word) {
        if (!(operand() instanceof Deref parent)) {
            throw tokens.rejected("expected a deref");
        }
        tokens.expect(",");
        if (word.equals("deref_member")) {
            int index = tokens.count();
            if (!(parent.type() instanceof Type.Struct struct)
                    || index >= struct.members().size()) {
                throw tokens.rejected("the parent has no such member");
            }
            return builder.member(parent, index);
        }
        if (word.equals("deref_step")) {
            return builder.step(parent, operand());
        }
        if (parent.type() instanceof Type.Struct || parent.type() instanceof Type.Image) {
            throw tokens.rejected("the parent has no elements");
        }
        return builder.element(parent, operand());
    }

    private Intrinsic.Draft intrinsic(IntrinsicOp op) {
        Intrinsic.Draft draft = Intrinsic.of(op);
        if (op == IntrinsicOp.RESOURCE) {
            draft.with(variable());
        }
        List<Enum<?>> keys = new ArrayList<>();
        Stream.of(Role.values()).filter(op::allows).forEach(keys::add);
        Stream.of(Attribute.values()).filter(op::has).forEach(keys::add);
        while (!atEndOfOperands()) {
            Enum<?> key = tokens.choice(keys);
            tokens.expect("=");
            if (key instanceof Attribute attribute) {
                draft.with(attribute, attribute(attribute));
            } else {
                draft.with((Role) key, operand());
            }
        }
        return draft;
    }

    private int attribute(Attribute attribute) {
        if (!attribute.choices().isEmpty()) {
            return tokens.choice(attribute.choices()).ordinal();
        }
        List<String> bits = Words.bitsOf(attribute);
        return bits.contains(tokens.peek()) ? tokens.flags(bits) : tokens.count();
    }

    private Variable variable() {
        Variable variable = variables.get(tokens.take());
        if (variable == null) {
            throw tokens.rejected("no such variable is declared");
        }
        return variable;
    }

    private boolean atEndOfOperands() {
        return tokens.peek().equals(Token.LINE_END) || tokens.peek().equals("at");
    }

    private Value[] operands() {
        return atEndOfOperands() ? new Value[0] : tokens.list(this::operand).toArray(Value[]::new);
    }

    private Value operand() {
        if (tokens.accept("undefined")) {
            tokens.expect(":");
            TermParser.Shape shape = terms.shape();
            return shader.undefined(shape.bitSize(), shape.width());
        }
        if (!tokens.peek().startsWith("%")) {
            return terms.constant(shader);
        }
        Value value = values.get(tokens.take());
        if (value == null) {
            throw tokens.rejected("no such value is defined above");
        }
        return value;
    }
}
