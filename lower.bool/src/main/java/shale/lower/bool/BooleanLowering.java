package shale.lower.bool;

import java.util.Arrays;
import java.util.List;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Builder;
import shale.ir.api.Constant;
import shale.ir.api.Construct;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Loop;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.ir.api.SpecValue;
import shale.ir.api.Undefined;
import shale.ir.api.Use;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.service.Option;
import shale.ir.api.service.Pass;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.Phase;
import shale.ir.api.service.Target;
import shale.ir.api.type.Type;

/**
 * Gives every 1-bit boolean the chosen size, at which true is all ones.
 *
 * <pre>
 * %c:1 = flt %a, %b;   %d:1 = ixor %c, true:1
 * %c:32 = flt %a, %b;  %d:32 = ixor %c, -1:32
 * </pre>
 */
@Component
public final class BooleanLowering implements Pass {
    private static final String SIZE = "size";
    private static final String TARGETS_OWN = "native";

    private static final PassInfo INFO = PassInfo.named("lower.bool", "Chooses the bit size of booleans.")
            .in(Phase.LOWER)
            .option(Option.ofChoice(
                    SIZE,
                    TARGETS_OWN,
                    List.of(TARGETS_OWN, "1", "8", "16", "32"),
                    "Bits in a boolean; native is what the target's registers hold."))
            .build();

    @Override
    public PassInfo info() {
        return INFO;
    }

    @Override
    public void run(Shader shader, PassContext context) {
        int size = context.option(SIZE).equals(TARGETS_OWN)
                ? context.target().limit(Target.BOOLEAN_BITS, 1)
                : context.integerOption(SIZE);
        if (size == 1) {
            return;
        }
        shader.setBooleanSize(size);
        Builder builder = new Builder(shader);
        shader.body().walk(instruction -> widen(instruction, builder));
    }

    private static void widen(Instruction instruction, Builder builder) {
        int size = builder.shader().booleanSize();
        if (instruction instanceof SpecValue || instruction instanceof Intrinsic access && access.has(Role.DEREF)) {
            convertAround(instruction, builder);
            return;
        }
        for (int i = 0; i < instruction.operandCount(); i++) {
            instruction.setOperand(i, widened(instruction.operand(i), builder));
        }
        resize(instruction, size);
        if (instruction instanceof Construct construct) {
            construct.results().forEach(result -> resize(result, size));
        }
        if (instruction instanceof Loop loop) {
            loop.parameters().forEach(parameter -> resize(parameter, size));
        }
        if (instruction.is(Op.B2B) && instruction.operand(0).bitSize() == instruction.bitSize()) {
            instruction.replaceWith(instruction.operand(0));
        }
    }

    private static void resize(Value value, int size) {
        if (value.bitSize() == 1) {
            value.resize(size);
        }
    }

    /** An undefined boolean becomes false, since arbitrary bits would be neither true nor false. */
    private static Value widened(Value operand, Builder builder) {
        Shader shader = builder.shader();
        if (operand.bitSize() != 1 || !(operand instanceof Constant || operand instanceof Undefined)) {
            return operand;
        }
        long[] components = new long[operand.width()];
        Arrays.setAll(components, i -> operand instanceof Constant constant ? constant.signed(i) : 0);
        return shader.constant(shader.booleanSize(), components);
    }

    /** A variable's or a specialization constant's type fixes its size, so those stay as they are. */
    private static void convertAround(Instruction instruction, Builder builder) {
        if (instruction.bitSize() == 1) {
            List<Use> uses = instruction.uses();
            Value wide = builder.after(instruction).op(Op.B2B, instruction);
            uses.forEach(use -> use.set(wide));
        } else if (instruction instanceof Intrinsic store
                && store.is(IntrinsicOp.STORE_DEREF)
                && store.deref().type() instanceof Type.Vector type
                && type.bitSize() == 1) {
            store.setOperand(Role.DATA, builder.before(store).op(Op.B2B, 1, store.operand(Role.DATA)));
        }
    }
}
