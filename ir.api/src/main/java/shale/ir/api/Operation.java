package shale.ir.api;

import org.jspecify.annotations.Nullable;
import shale.ir.api.opcode.Arithmetic;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.Opcode;
import shale.ir.api.opcode.Property;

/** An {@link Opcode} applied to values. The operands of a per-component opcode are as wide as the result. */
public final class Operation extends Instruction {
    /** The flag of a {@code precise} or {@code invariant} computation, which only exact rules may change. */
    public static final int EXACT = 1;

    /** The flag of a computation that the source allows at {@code mediump}. */
    public static final int RELAXED = 2;

    private final Opcode opcode;
    private int flags;

    public Operation(Shader shader, Opcode opcode, int bitSize, int flags, Value... operands) {
        super(shader, bitSize, resultWidth(opcode, operands), operands);
        this.opcode = opcode;
        this.flags = flags;
    }

    private static int resultWidth(Opcode opcode, Value[] operands) {
        if (opcode == Op.VEC) {
            return operands.length;
        }
        return opcode.isPerComponent() ? operands[0].width() : opcode.result().width();
    }

    /** The result of an opcode if all its operands are constants. */
    public static @Nullable Constant fold(Shader shader, Opcode opcode, int bitSize, Value... operands) {
        for (Value operand : operands) {
            if (!(operand instanceof Constant)) {
                return null;
            }
        }
        long[][] inputs = new long[operands.length][];
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = ((Constant) operands[i]).components();
        }
        Arithmetic math = new Arithmetic(operands[opcode.sizingOperand()].bitSize(), bitSize, shader.floatModes());
        return shader.constant(bitSize, opcode.evaluate(math, inputs));
    }

    public Opcode opcode() {
        return opcode;
    }

    @Override
    public boolean is(Opcode other) {
        return opcode == other;
    }

    /** The bit size of the operand that {@link Opcode#sizingOperand} names. */
    public int operandSize() {
        return operand(opcode.sizingOperand()).bitSize();
    }

    public Arithmetic arithmetic() {
        return new Arithmetic(operandSize(), bitSize(), shader().floatModes());
    }

    public int flags() {
        return flags;
    }

    public void setFlags(int newFlags) {
        flags = newFlags;
    }

    public boolean isExact() {
        return (flags & EXACT) != 0;
    }

    @Override
    Instruction withOperands(Shader into, Value[] newOperands) {
        return new Operation(into, opcode, bitSize(), flags, newOperands);
    }

    @Override
    boolean hasSameAttributes(Instruction other) {
        return other instanceof Operation operation && opcode == operation.opcode && flags == operation.flags;
    }

    @Override
    int attributeHash() {
        return opcode.mnemonic().hashCode();
    }

    @Override
    boolean isCommutative() {
        return opcode.is(Property.COMMUTATIVE);
    }
}
