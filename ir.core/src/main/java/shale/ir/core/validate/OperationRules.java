package shale.ir.core.validate;

import shale.ir.api.Operation;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.Opcode;
import shale.ir.api.opcode.OperandType;

/** Holds an operation's sizes and widths against its opcode's declaration. */
final class OperationRules {
    private OperationRules() {}

    static void check(Operation operation) {
        Opcode opcode = operation.opcode();
        checkArity(opcode, operation.operandCount());
        int tiedSize = operation.operandSize();
        checkSize(opcode, opcode.result(), operation.bitSize(), tiedSize, "the result");
        for (int i = 0; i < operation.operandCount(); i++) {
            OperandType type = opcode.operand(i);
            Value operand = operation.operand(i);
            checkSize(opcode, type, operand.bitSize(), tiedSize, "an operand");
            int width = type.width() > 0 ? type.width() : operation.operand(0).width();
            if (operand.width() != width) {
                throw new Broken("operand " + i + " of " + opcode + " must have " + width + " components");
            }
        }
    }

    static void checkArity(Opcode opcode, int count) {
        if (opcode == Op.VEC
                ? count < 2
                : count != opcode.semantics().operands().size()) {
            throw new Broken(opcode + " cannot take " + count + " operands");
        }
    }

    static void checkSize(Opcode opcode, OperandType type, int bitSize, int tiedSize, String what) {
        if (!type.allows(bitSize) || (type.tied() && bitSize != tiedSize)) {
            throw new Broken(what + " of " + opcode + " cannot have " + bitSize + " bits here: it is " + type);
        }
    }
}
