package shale.backend.gcn.select.memory;

import shale.backend.common.mir.Operand;
import shale.backend.gcn.select.alu.Integers;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Values;
import shale.ir.api.Constant;
import shale.ir.api.Operation;
import shale.ir.api.Value;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Op;
import shale.ir.core.analysis.Ranges;

/** A byte offset or an address as the sum of a register, or zero, and a constant that an instruction can hold. */
record Address(Operand base, int constant) {
    /**
     * Takes a constant from 0 to {@code limit} out of a value.
     *
     * @param wraps whether the instruction's sum wraps round as the IR's does. If not, the sum must be known not to.
     */
    static Address of(Values values, Value address, int limit, boolean wraps) {
        if (address instanceof Constant constant && address.bitSize() == Integer.SIZE && constant.bits() <= limit) {
            return new Address(Literals.ZERO, (int) constant.bits());
        }
        if (address instanceof Operation sum && sum.is(Op.IADD)) {
            int side = sum.operand(0) instanceof Constant ? 0 : 1;
            Value rest = sum.operand(1 - side);
            if (sum.operand(side) instanceof Constant constant
                    && constant.signed(0) >= 0
                    && constant.signed(0) <= limit
                    && (wraps || Ranges.signed(rest).isNonNegative())) {
                return new Address(values.of(rest), (int) constant.bits());
            }
        }
        return new Address(values.of(address), 0);
    }

    /** The same place, some bytes on, with a constant that fits a field of so many bits. Neighbours share the rest. */
    Address fitted(Emitter emit, Integers integers, int bytes, int fieldBits) {
        int low = (constant + bytes) & (int) Bits.mask(fieldBits);
        int high = constant + bytes - low;
        if (high == 0) {
            return new Address(base, low);
        }
        return new Address(emit.reuse().get(new Address(base, high), () -> integers.add(base, Literals.of(high))), low);
    }
}
