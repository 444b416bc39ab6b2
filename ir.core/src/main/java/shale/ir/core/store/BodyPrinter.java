package shale.ir.core.store;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Attribute;
import shale.ir.api.Block;
import shale.ir.api.Constant;
import shale.ir.api.Construct;
import shale.ir.api.Deref;
import shale.ir.api.If;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Jump;
import shale.ir.api.Loop;
import shale.ir.api.Operation;
import shale.ir.api.Phi;
import shale.ir.api.Shader;
import shale.ir.api.SpecValue;
import shale.ir.api.Swizzle;
import shale.ir.api.Undefined;
import shale.ir.api.Value;
import shale.ir.api.type.BaseType;

/** Prints a shader's instructions, naming values in the order in which they appear. It copes with invalid IR. */
final class BodyPrinter {
    private final Shader shader;
    private final StringBuilder text;
    private final boolean positions;
    private final Map<Instruction, String> remarks;
    private final DeclarationPrinter declarations;
    private final Map<Value, String> names = new HashMap<>();

    BodyPrinter(Shader shader, StringBuilder text, boolean positions, Map<Instruction, String> remarks) {
        this.shader = shader;
        this.text = text;
        this.positions = positions;
        this.remarks = remarks;
        declarations = new DeclarationPrinter(shader, text);
    }

    void print() {
        declarations.print(positions);
        text.append("{\n");
        print(shader.body(), "  ");
        text.append("}\n");
    }

    private void print(Block block, String indent) {
        for (Instruction instruction : block) {
            if (isImplied(instruction)) {
                continue;
            }
            text.append(indent).append(definitions(instruction)).append(statement(instruction));
            text.append(positions ? declarations.position(instruction.position()) : "");
            text.append(instruction instanceof Construct ? " {\n" : "\n");
            if (remarks.containsKey(instruction)) {
                text.append(indent)
                        .append("// ^ ")
                        .append(remarks.get(instruction))
                        .append('\n');
            }
            if (instruction instanceof Construct construct) {
                printBlocks(construct, indent);
            }
        }
    }

    private void printBlocks(Construct construct, String indent) {
        print(construct.blocks().get(0), indent + "  ");
        if (construct instanceof If branch && !isImplied(branch.elseBlock().first())) {
            text.append(indent).append("} else {\n");
            print(branch.elseBlock(), indent + "  ");
        }
        text.append(indent).append("}\n");
    }

    /** A block's usual ending goes without saying if it carries nothing. */
    private boolean isImplied(Instruction instruction) {
        return instruction instanceof Jump jump
                && jump.kind() != Jump.Kind.BREAK
                && jump.operandCount() == 0
                && !remarks.containsKey(jump);
    }

    private String definitions(Instruction instruction) {
        if (instruction instanceof Construct construct) {
            return construct.results().isEmpty()
                    ? ""
                    : construct.results().stream().map(this::shaped).collect(Collectors.joining(", ", "", " = "));
        }
        if (instruction.width() == 0) {
            return "";
        }
        return (instruction instanceof Deref ? name(instruction) : shaped(instruction)) + " = ";
    }

    private String statement(Instruction instruction) {
        if (instruction instanceof Operation operation) {
            String flags = Words.flags(operation.flags(), Words.OPERATION_FLAGS, " ");
            return (flags.isEmpty() ? "" : flags + " ") + Words.spell(operation) + operands(operation);
        }
        if (instruction instanceof Swizzle swizzle) {
            return "swizzle" + operands(swizzle) + " " + Arrays.toString(swizzle.components());
        }
        if (instruction instanceof SpecValue value) {
            return "spec_value " + DeclarationPrinter.expression(value.expression());
        }
        if (instruction instanceof Deref deref) {
            return deref(deref);
        }
        if (instruction instanceof Intrinsic intrinsic) {
            return intrinsic(intrinsic);
        }
        return instruction instanceof Jump jump
                ? Words.of(jump.kind()) + operands(jump)
                : construct((Construct) instruction);
    }

    private String construct(Construct construct) {
        String hint = construct.hint() == Construct.Hint.NONE ? "" : " " + Words.of(construct.hint());
        if (!(construct instanceof Loop loop)) {
            return "if" + operands(construct) + hint;
        }
        StringJoiner parameters = new StringJoiner(", ", " (", ")").setEmptyValue("");
        for (Phi parameter : loop.parameters()) {
            parameters.add(name(parameter) + " = " + operand(loop.operand(parameter.index()), null));
        }
        return "loop" + parameters + hint;
    }

    private String deref(Deref deref) {
        Deref.Link link = deref.link();
        if (link instanceof Deref.Root root) {
            return "deref_variable " + declarations.name(root.variable()) + operands(deref);
        }
        if (link instanceof Deref.Member member) {
            return "deref_member" + operands(deref) + ", " + member.index();
        }
        if (link instanceof Deref.Cast cast) {
            return "deref_cast" + operands(deref) + " " + DeclarationPrinter.type(deref.type())
                    + DeclarationPrinter.field("ptr_stride", cast.pointerStride())
                    + DeclarationPrinter.field("align_mul", cast.alignMultiple())
                    + DeclarationPrinter.field("align_offset", cast.alignOffset());
        }
        return (link instanceof Deref.Step ? "deref_step" : "deref_element") + operands(deref);
    }

    private String intrinsic(Intrinsic intrinsic) {
        StringBuilder words = new StringBuilder(intrinsic.op().mnemonic());
        if (intrinsic.is(IntrinsicOp.RESOURCE)) {
            words.append(' ').append(declarations.name(intrinsic.variable()));
        }
        for (int i = 0; i < intrinsic.operandCount(); i++) {
            words.append(' ')
                    .append(Words.of(intrinsic.role(i)))
                    .append('=')
                    .append(operand(intrinsic.operand(i), null));
        }
        for (Attribute attribute : Attribute.values()) {
            if (intrinsic.op().has(attribute)
                    && (intrinsic.get(attribute) != 0 || !attribute.choices().isEmpty())) {
                words.append(' ')
                        .append(Words.of(attribute))
                        .append('=')
                        .append(attribute(attribute, intrinsic.get(attribute)));
            }
        }
        return words.toString();
    }

    private static String attribute(Attribute attribute, int value) {
        if (value >= 0 && value < attribute.choices().size()) {
            return Words.of(attribute.choices().get(value));
        }
        List<String> bits = Words.bitsOf(attribute);
        return bits.isEmpty() ? Integer.toString(value) : Words.flags(value, bits, "|");
    }

    private String operands(Instruction instruction) {
        StringJoiner operands = new StringJoiner(", ", " ", "").setEmptyValue("");
        for (int i = 0; i < instruction.operandCount(); i++) {
            boolean typed = instruction instanceof Operation operation
                    && i < operation.opcode().semantics().operands().size();
            operands.add(operand(
                    instruction.operand(i),
                    typed ? ((Operation) instruction).opcode().operand(i).base() : null));
        }
        return operands.toString();
    }

    private String operand(Value value, @Nullable BaseType reading) {
        if (value instanceof Constant constant) {
            StringJoiner scalars = constant.width() == 1 ? new StringJoiner("") : new StringJoiner(", ", "(", ")");
            for (long bits : constant.components()) {
                scalars.add(Words.scalar(bits, constant.bitSize(), reading));
            }
            return scalars + ":" + constant.bitSize();
        }
        return value instanceof Undefined ? "undefined:" + Words.shape(value.bitSize(), value.width()) : name(value);
    }

    private String shaped(Value value) {
        return name(value) + ":" + Words.shape(value.bitSize(), value.width());
    }

    private String name(Value value) {
        return names.computeIfAbsent(value, unnamed -> "%" + names.size());
    }
}
