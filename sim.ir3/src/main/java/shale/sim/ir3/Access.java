package shale.sim.ir3;

import shale.isa.ir3.Registers;

/**
 * One register that an instruction reads or writes.
 *
 * @param cycle the repeat that touches it
 * @param operand which source it is
 */
record Access(int register, boolean half, int cycle, int operand) {
    /** A unit is half of a per-lane register, since half registers alias the full ones, or the whole of any other. */
    int firstUnit() {
        if (register >= Registers.PER_LANE) {
            return 2 * register + (half && register < Registers.A0 ? 1 : 0);
        }
        return half ? register : 2 * register;
    }

    int endUnit() {
        return firstUnit() + (half || register >= Registers.PER_LANE ? 1 : 2);
    }

    boolean isShared() {
        return register >= Registers.FIRST_SHARED && register < Registers.A0;
    }

    boolean isAddress() {
        return register == Registers.A0 || register == Registers.A1;
    }

    @Override
    public String toString() {
        return (half && register < Registers.A0 ? "h" : "") + Registers.name(register);
    }
}
