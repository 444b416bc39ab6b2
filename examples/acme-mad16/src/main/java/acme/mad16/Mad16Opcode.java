package acme.mad16;

import java.util.List;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Builder;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.Opcode;
import shale.ir.api.opcode.OperandType;
import shale.ir.api.opcode.Semantics;
import shale.ir.api.service.OpcodeProvider;

/** Adds {@code acme.mad16}. Folding, the interpreter and the validator all learn it from this one declaration. */
@Component
public final class Mad16Opcode implements OpcodeProvider {
    static final Opcode MAD16 = Opcode.of(
            "acme.mad16",
            "The product of the first two operands' low 16 bits, plus the third.",
            Semantics.of(
                            List.of(OperandType.UINT32, OperandType.UINT32, OperandType.UINT32),
                            OperandType.UINT32,
                            (math, a, b, c, unused) -> (a & 0xffff) * (b & 0xffff) + c)
                    .expandsTo(Mad16Opcode::expand));

    @Override
    public List<Opcode> opcodes() {
        return List.of(MAD16);
    }

    /** What a target without the instruction gets. */
    private static Value expand(Builder builder, int resultSize, Value[] operands) {
        return builder.op(Op.IADD, builder.op(Op.UMUL_LOW, operands[0], operands[1]), operands[2]);
    }
}
