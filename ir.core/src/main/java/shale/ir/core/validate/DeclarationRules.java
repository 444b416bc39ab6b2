package shale.ir.core.validate;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.ir.api.BuiltIn;
import shale.ir.api.Placement;
import shale.ir.api.Shader;
import shale.ir.api.Space;
import shale.ir.api.Stage;
import shale.ir.api.Value;
import shale.ir.api.Variable;
import shale.ir.api.opcode.Opcode;
import shale.ir.api.opcode.OperandType;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.SpecExpression;
import shale.ir.api.type.Type;

/** Checks what a shader declares: its launch settings, variables, types and specialization expressions. */
final class DeclarationRules {
    private static final int MAX_LOCATION = 4096;

    private DeclarationRules() {}

    static void checkLaunch(Shader shader) {
        Broken.unless(shader.workgroupSize().size() == 3, "a workgroup has three dimensions");
        for (SpecExpression dimension : shader.workgroupSize()) {
            check(dimension);
            Broken.unless(
                    dimension.bitSize() == 32 && (int) dimension.defaultValue() > 0,
                    "a workgroup's dimensions are positive 32-bit numbers");
        }
        Broken.unless(OperandType.BOOL.allows(shader.booleanSize()), "booleans have 1, 8, 16 or 32 bits");
        Broken.unless(shader.sharedBytes() >= 0 && shader.scratchBytes() >= 0, "a size cannot be negative");
    }

    static void check(Variable variable, Stage stage) {
        try {
            check(variable.type(), variable.space());
            checkPlacement(variable, stage);
            long[] initializer = variable.initializer();
            Broken.unless(
                    initializer == null
                            ? variable.space() != Space.CONSTANT
                            : initializer.length == scalars(variable.type()),
                    "its initializer must hold each scalar of its type");
        } catch (Broken broken) {
            throw new Broken("variable '" + variable.name() + "': " + broken.getMessage());
        }
    }

    private static void checkPlacement(Variable variable, Stage stage) {
        Placement placement = variable.placement();
        boolean fits = switch (variable.space()) {
            case INPUT -> stage != Stage.COMPUTE && placement instanceof Placement.Slot;
            case OUTPUT ->
                placement instanceof BuiltIn builtIn
                        ? builtIn.isOutputOf(stage) && scalars(variable.type()) <= builtIn.components()
                        : stage != Stage.COMPUTE && placement instanceof Placement.Slot;
            case UNIFORM_BUFFER, STORAGE_BUFFER, IMAGE -> placement instanceof Placement.Descriptor;
            case LOCAL, CONSTANT, PUSH_CONSTANT -> placement instanceof Placement.Internal;
            case SHARED -> stage == Stage.COMPUTE && placement instanceof Placement.Internal;
            case GLOBAL -> false;
        };
        Broken.unless(fits, "its space does not go with its placement or with the stage");
        if (placement instanceof Placement.Slot slot) {
            checkSlot(slot.location(), slot.component());
        } else if (placement instanceof Placement.Descriptor descriptor) {
            Broken.unless(
                    descriptor.set() >= 0 && descriptor.binding() >= 0 && descriptor.count() >= 0,
                    "a set, a binding or a count cannot be negative");
            checkOptional(descriptor.symbolicCount());
        }
    }

    static void checkSlot(int location, int component) {
        Broken.unless(
                location >= 0 && location < MAX_LOCATION && component >= 0 && component < 4,
                "the location or component is out of range");
    }

    static void check(Type type, Space space) {
        Broken.unless(
                type instanceof Type.Image == (space == Space.IMAGE), "image types go with the image space alone");
        if (type instanceof Type.Vector vector) {
            Broken.unless(
                    Value.isBitSize(vector.bitSize())
                            && (vector.base().sizes() & vector.bitSize()) != 0
                            && Value.isWidth(vector.width())
                            && vector.stride() >= 0,
                    "no such vector type exists");
            Broken.unless(
                    vector.base() != BaseType.BOOL || !space.hasLayout(), "a type with a layout holds no booleans");
        } else if (type instanceof Type.Matrix matrix) {
            Broken.unless(
                    matrix.columns() >= 2 && matrix.columns() <= 4 && matrix.stride() >= 0,
                    "no such matrix type exists");
            check(matrix.element(), space);
        } else if (type instanceof Type.Array array) {
            Broken.unless(
                    array.stride() >= 0 && (array.length() > 0 || (array.length() == 0 && space.hasLayout())),
                    "an array has a length unless it is in a buffer, and no negative stride");
            checkOptional(array.symbolicLength());
            check(array.element(), space);
        } else if (type instanceof Type.Struct struct) {
            for (Type.Member member : struct.members()) {
                Broken.unless(member.offset() >= 0, "an offset cannot be negative");
                check(member.type(), space);
            }
        }
    }

    private static double scalars(Type type) {
        if (type instanceof Type.Struct struct) {
            return struct.members().stream()
                    .mapToDouble(member -> scalars(member.type()))
                    .sum();
        }
        if (type instanceof Type.Array array) {
            return array.length() * scalars(array.element());
        }
        if (type instanceof Type.Matrix matrix) {
            return matrix.columns() * matrix.rows();
        }
        return type instanceof Type.Vector vector ? vector.width() : 0;
    }

    private static void checkOptional(@Nullable SpecExpression expression) {
        if (expression != null) {
            check(expression);
        }
    }

    static void check(SpecExpression expression) {
        Broken.unless(Value.isBitSize(expression.bitSize()), "a specialization constant has no such size");
        if (expression instanceof SpecExpression.Applied applied) {
            Opcode opcode = applied.opcode();
            List<SpecExpression> operands = applied.operands();
            Broken.unless(opcode.isPerComponent(), "a specialization expression is scalar");
            OperationRules.checkArity(opcode, operands.size());
            int tiedSize = operands.get(opcode.sizingOperand()).bitSize();
            OperationRules.checkSize(opcode, opcode.result(), applied.bitSize(), tiedSize, "the result");
            for (int i = 0; i < operands.size(); i++) {
                check(operands.get(i));
                OperationRules.checkSize(
                        opcode, opcode.operand(i), operands.get(i).bitSize(), tiedSize, "an operand");
            }
        }
    }
}
