package shale.sim.gcn.alu;

import shale.isa.gcn.Modifiers;
import shale.sim.gcn.wave.Fault;

/** A byte, a half or the whole of a register. */
record Part(int shift, int width) {
    static final Part WHOLE = new Part(0, Integer.SIZE);

    static Part half(boolean high) {
        return new Part(high ? Short.SIZE : 0, Short.SIZE);
    }

    /** The part that an SDWA select names. */
    static Part selected(int select) {
        if (select > Modifiers.SELECT_DWORD) {
            throw new Fault("an SDWA select is reserved");
        }
        if (select < Modifiers.SELECT_WORD) {
            return new Part(Byte.SIZE * select, Byte.SIZE);
        }
        return select == Modifiers.SELECT_DWORD ? WHOLE : half(select > Modifiers.SELECT_WORD);
    }

    boolean isWhole() {
        return width == Integer.SIZE;
    }

    int mask() {
        return (int) (Bits.unsigned(-1, width) << shift);
    }
}
