package shale.frontend.spirv;

import shale.ir.api.Builder;
import shale.ir.api.Constant;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Role;
import shale.ir.api.Value;
import shale.ir.api.Variable;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.SpecExpression;
import shale.ir.api.type.Type;
import shale.isa.spirv.Decoration;
import shale.isa.spirv.Spv;

/** Translates the instructions that are not control flow, handing each to the part that knows it. */
final class Statements {
    private final Translation translation;
    private final Terms terms;
    private final Variables variables;
    private final Builder builder;
    private final Composites composites;
    private final Operations operations;
    private final Extended extended;
    private final Memory memory;
    private final Images images;
    private final Lanes lanes;

    Statements(Translation translation, Terms terms, Variables variables) {
        this.translation = translation;
        this.terms = terms;
        this.variables = variables;
        builder = translation.builder;
        composites = new Composites(translation, terms);
        operations = new Operations(translation, terms);
        memory = new Memory(translation, terms);
        extended = new Extended(translation, terms, memory);
        images = new Images(translation, terms, memory);
        lanes = new Lanes(translation, terms);
    }

    void translate(Statement statement) {
        try {
            translation.begin(statement);
            if (statement.opcode().hasResult()) {
                terms.define(statement.result(), evaluate(statement));
            } else {
                perform(statement);
            }
        } catch (ClassCastException
                | IndexOutOfBoundsException
                | IllegalArgumentException
                | IllegalStateException
                | ArithmeticException mismatch) {
            // The builder trusts its caller, so operands of the wrong type surface here or in the validator.
            throw Refusal.malformed("the operands of " + statement + " do not have the right types");
        }
    }

    private void perform(Statement statement) {
        switch (statement.opcode()) {
            case Store -> memory.store(statement.get(0), terms.get(statement.get(1)), Memory.Operands.of(statement, 2));
            case CopyMemory ->
                memory.store(
                        statement.get(0), memory.load(statement.get(1), Memory.Operands.NONE), Memory.Operands.NONE);
            case AtomicStore -> memory.atomic(statement, images);
            case ImageWrite -> images.write(statement);
            case ControlBarrier, MemoryBarrier -> lanes.barrier(statement);
            case DemoteToHelperInvocation ->
                builder.emit(Intrinsic.of(IntrinsicOp.DEMOTE).with(Role.CONDITION, builder.bool(true)));
            case Nop, Line, NoLine -> {}
            default -> throw Refusal.malformed(statement + " is out of place");
        }
    }

    private Term evaluate(Statement statement) {
        return switch (statement.opcode()) {
            case Undef -> translation.undefined(statement.type());
            case ConstantNull ->
                translation.types.fill(
                        statement.type(), leaf -> translation.shader.constant(leaf.bitSize(), new long[leaf.width()]));
            case ConstantTrue, ConstantFalse, Constant, SpecConstantTrue, SpecConstantFalse, SpecConstant ->
                new Term.Plain(scalar(statement));
            case SpecConstantOp -> evaluate(unwrapped(statement));
            case ConstantComposite, SpecConstantComposite, CompositeConstruct -> composites.construct(statement);
            case CompositeExtract -> composites.extract(terms.get(statement.get(0)), statement.from(1));
            case CompositeInsert ->
                composites.insert(terms.get(statement.get(1)), terms.get(statement.get(0)), statement, 2);
            case VectorShuffle, VectorExtractDynamic, VectorInsertDynamic, Bitcast ->
                new Term.Plain(composites.rearrange(statement));
            case Select -> composites.select(statement);
            case Transpose, MatrixTimesScalar, MatrixTimesMatrix, OuterProduct -> Term.of(operations.matrix(statement));
            case IAddCarry, ISubBorrow, UMulExtended, SMulExtended -> operations.withHighPart(statement);
            case CopyObject, CopyLogical -> memory.marked(terms.get(statement.get(0)), statement.result());
            case Variable -> variable(statement);
            case AccessChain, InBoundsAccessChain, PtrAccessChain -> memory.chain(statement);
            case Load ->
                memory.marked(memory.load(statement.get(0), Memory.Operands.of(statement, 1)), statement.result());
            case ArrayLength -> new Term.Plain(memory.arrayLength(statement));
            case SampledImage, Image, ImageTexelPointer -> memory.marked(images.handle(statement), statement.result());
            case ExtInst -> extended.evaluate(statement);
            default -> new Term.Plain(value(statement));
        };
    }

    /** The opcodes of each family are numbered together, and named alike. */
    private Value value(Statement statement) {
        String name = statement.opcode().name();
        if (name.startsWith("Image")) {
            return images.read(statement);
        }
        if (name.startsWith("Atomic")) {
            return memory.atomic(statement, images);
        }
        if (name.startsWith("GroupNonUniform")) {
            return lanes.subgroup(statement);
        }
        return switch (statement.opcode()) {
            case DPdx, DPdy, DPdxFine, DPdyFine, DPdxCoarse, DPdyCoarse, Fwidth, FwidthFine, FwidthCoarse ->
                lanes.derivative(statement);
            case IsHelperInvocationEXT -> builder.emit(Intrinsic.of(IntrinsicOp.IS_HELPER), 1, 1);
            case ReadClockKHR ->
                builder.bitcast(
                        builder.emit(Intrinsic.of(IntrinsicOp.CLOCK), 64, 1),
                        translation.types.vector(statement.type()).bitSize());
            default -> operations.evaluate(statement);
        };
    }

    private Value scalar(Statement constant) {
        Type.Vector type = translation.types.vector(constant.type());
        long bits = type.base() == BaseType.BOOL
                ? (constant.opcode() == Spv.ConstantTrue || constant.opcode() == Spv.SpecConstantTrue ? 1 : 0)
                : constant.literal(0, type.bitSize());
        Decorations decorations = translation.module.decorations;
        Integer id = decorations.of(constant.result()).get(Decoration.SpecId);
        return id == null
                ? translation.shader.constant(type.bitSize(), bits)
                : builder.specValue(new SpecExpression.Parameter(
                        id, decorations.name(constant.result(), Decorations.WHOLE), type.base(), type.bitSize(), bits));
    }

    private static Statement unwrapped(Statement wrapper) {
        Spv opcode = Spv.of(wrapper.get(0));
        if (opcode == null || opcode == Spv.SpecConstantOp) {
            throw Refusal.unsupported("the operation of " + wrapper);
        }
        return new Statement(
                opcode,
                wrapper.type(),
                wrapper.result(),
                wrapper.words().slice(1, wrapper.size() - 1),
                wrapper.offset());
    }

    private Term variable(Statement statement) {
        Term.Pointer pointer = variables.declare(statement);
        if (statement.size() > 1) {
            memory.store(pointer, terms.get(statement.get(1)), Memory.Operands.NONE);
        }
        return pointer;
    }
}
