package shale.backend.gcn.select.emit;

import shale.backend.common.mir.Operand;
import shale.ir.api.opcode.Bits;
import shale.isa.gcn.Opcode;

/** Changes the signs of floats, in a way that later instructions can take over as source modifiers. */
public final class Signs {
    private final Emitter emit;

    public Signs(Emitter emit) {
        this.emit = emit;
    }

    public Operand negate(Operand operand, int size) {
        Views.Sign inner = emit.views().sign(operand, size);
        return apply(
                inner == null
                        ? new Views.Sign(operand, size, false, true)
                        : new Views.Sign(inner.base(), size, inner.absolute(), !inner.negated()));
    }

    public Operand absolute(Operand operand, int size) {
        Views.Sign inner = emit.views().sign(operand, size);
        return apply(new Views.Sign(inner == null ? operand : inner.base(), size, true, false));
    }

    private Operand apply(Views.Sign sign) {
        if (!sign.absolute() && !sign.negated()) {
            return sign.base();
        }
        long bit = Bits.signBit(sign.size());
        if (Literals.isConstant(sign.base())) {
            long bits = Literals.bits(sign.base()) & (sign.absolute() ? ~bit : -1);
            return Literals.sized(sign.negated() ? bits ^ bit : bits, sign.size());
        }
        Operand[] words = emit.words(sign.base());
        int top = words.length - 1;
        if (Literals.isConstant(words[top])) {
            words[top] = emit.inScalarRegisters(words[top]);
        }
        int mask = (int) (bit >>> (top * Integer.SIZE));
        if (!sign.negated()) {
            words[top] = emit.either(Opcode.S_AND_B32, Opcode.V_AND_B32, Literals.of(mask - 1), words[top]);
        } else if (sign.absolute()) {
            words[top] = emit.either(Opcode.S_OR_B32, Opcode.V_OR_B32, Literals.of(mask), words[top]);
        } else {
            words[top] = emit.either(Opcode.S_XOR_B32, Opcode.V_XOR_B32, Literals.of(mask), words[top]);
        }
        Operand result = emit.join(words);
        emit.views().record(result, sign);
        return result;
    }
}
