package shale.backend.ir3.select;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import shale.ir.api.Attribute;
import shale.ir.api.Block;
import shale.ir.api.BuiltIn;
import shale.ir.api.Constant;
import shale.ir.api.Construct;
import shale.ir.api.If;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Jump;
import shale.ir.api.Operation;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.ir.api.Space;
import shale.ir.api.Swizzle;
import shale.ir.api.Undefined;
import shale.ir.api.Use;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;

/**
 * Finds the instructions whose results are the same for a whole draw or dispatch, and harmless to compute wherever they
 * stand. The preamble runs them once, and stores in constant registers those that the rest of the shader reads.
 *
 * <pre>
 * before: position * (projection * view)
 * after:  preamble { c0 = projection * view }; position * c0
 * </pre>
 */
final class Hoisting {
    /** The constants that the preamble may fill. The rest are for push constants and immediates. */
    private static final int MAX_WORDS = ConstantFile.WORDS / 2;

    private final List<Instruction> instructions = new ArrayList<>();
    private final BitSet hoisted = new BitSet();
    private final BitSet stored = new BitSet();

    private Hoisting() {}

    static Hoisting none() {
        return new Hoisting();
    }

    static Hoisting of(Shader shader) {
        Hoisting hoisting = new Hoisting();
        hoisting.search(shader.body());
        while (hoisting.markStored() > MAX_WORDS) {
            List<Instruction> dropped =
                    hoisting.instructions.subList(hoisting.instructions.size() * 3 / 4, hoisting.instructions.size());
            dropped.forEach(instruction -> hoisting.mark(instruction, false));
            dropped.clear();
        }
        return hoisting.stored.isEmpty() ? none() : hoisting;
    }

    /** Returns whether the whole block is hoisted, with what it yields. */
    private boolean search(Block block) {
        boolean whole = block.terminator().kind() == Jump.Kind.YIELD;
        for (Instruction instruction : block) {
            boolean pure = instruction instanceof Construct construct ? searchInside(construct) : isPure(instruction);
            pure &= hasHoistedOperands(instruction);
            if (pure && !(instruction instanceof Jump)) {
                instructions.add(instruction);
                mark(instruction, true);
            }
            whole &= pure;
        }
        return whole;
    }

    private void mark(Instruction instruction, boolean isHoisted) {
        hoisted.set(instruction.id(), isHoisted);
        if (instruction instanceof If branch) {
            branch.results().forEach(phi -> hoisted.set(phi.id(), isHoisted));
            branch.blocks().forEach(arm -> hoisted.set(arm.terminator().id(), isHoisted));
        }
    }

    static List<? extends Value> results(Instruction instruction) {
        return instruction instanceof If branch ? branch.results() : List.of(instruction);
    }

    /** In program order, except that an {@code if} comes after its arms, between whose results it then only chooses. */
    List<Instruction> instructions() {
        return instructions;
    }

    boolean isHoisted(Value value) {
        return hoisted.get(value.id());
    }

    boolean isStored(Value value) {
        return stored.get(value.id());
    }

    /** Whether an instruction emits no code, so that it is selected in both places rather than stored. */
    static boolean isFree(Instruction instruction) {
        return instruction instanceof Swizzle
                || instruction.is(Op.VEC)
                || instruction.is(IntrinsicOp.RESOURCE)
                || instruction.is(IntrinsicOp.LOAD_BUILT_IN)
                || (instruction instanceof Intrinsic load
                        && load.is(IntrinsicOp.LOAD_PUSH_CONSTANT)
                        && load.bitSize() >= Integer.SIZE
                        && load.operand(Role.ADDRESS) instanceof Constant);
    }

    private boolean searchInside(Construct construct) {
        boolean whole = construct instanceof If;
        for (Block block : construct.blocks()) {
            whole &= search(block);
        }
        return whole;
    }

    private static boolean isPure(Instruction instruction) {
        return instruction instanceof Intrinsic intrinsic
                ? isUniformSource(intrinsic)
                : instruction instanceof Operation || instruction instanceof Swizzle || instruction instanceof Jump;
    }

    private boolean hasHoistedOperands(Instruction instruction) {
        boolean pure = true;
        for (int i = 0; pure && i < instruction.operandCount(); i++) {
            Value operand = instruction.operand(i);
            pure = operand instanceof Constant || operand instanceof Undefined || isHoisted(operand);
        }
        return pure;
    }

    /** A descriptor that is chosen under a condition may not exist when the condition fails. */
    private static boolean isUniformSource(Intrinsic intrinsic) {
        return switch (intrinsic.op()) {
            case LOAD_PUSH_CONSTANT, LOAD_CONSTANT -> true;
            case LOAD_BUFFER -> intrinsic.space() == Space.UNIFORM_BUFFER && isSurelyBound(intrinsic);
            case RESOURCE -> intrinsic.variable().space() == Space.UNIFORM_BUFFER;
            case LOAD_BUILT_IN -> Inputs.isDriverConstant(intrinsic.get(Attribute.BUILT_IN, BuiltIn.class));
            default -> false;
        };
    }

    private static boolean isSurelyBound(Intrinsic load) {
        return load.block().owner() == null
                || ((Intrinsic) load.operand(Role.RESOURCE)).operand(Role.INDEX) instanceof Constant;
    }

    /** Returns how many words that takes. */
    private int markStored() {
        BitSet wanted = new BitSet();
        stored.clear();
        int words = 0;
        for (int i = instructions.size() - 1; i >= 0; i--) {
            boolean free = isFree(instructions.get(i));
            for (Value value : results(instructions.get(i))) {
                boolean read = false;
                for (Use use = value.firstUse(); use != null && !read; use = use.next()) {
                    read = !isHoisted(use.user()) || wanted.get(use.user().id());
                }
                (free ? wanted : stored).set(value.id(), read);
                words += read && !free ? Values.wordCount(value) : 0;
            }
        }
        return words;
    }
}
