package shale.sim.ir3;

import shale.isa.ir3.Registers;
import shale.sim.core.Executable;

/** A wave's registers and constants, with a record of which hold a defined value. */
final class RegisterFile {
    /** Set above the 32 bits of a value that nothing defined has gone into. */
    static final long UNDEFINED = 1L << 32;

    private static final int LANES = Executable.LANES;

    private final int declared;

    /** Per-lane registers are kept in halves, which full ones share; any other is whole. Each entry is 0 while undefined. */
    private final long[] others = new long[2 * (Registers.NONE - Registers.PER_LANE) * LANES];

    private final int[] halves;
    private final long[] constants;

    RegisterFile(int vectors, int constantVectors) {
        declared = Math.min(4 * vectors, Registers.PER_LANE);
        halves = new int[2 * declared * LANES];
        constants = new long[4 * constantVectors];
    }

    /** The zero-extended bits, or something with {@link #UNDEFINED} set. */
    long read(int register, boolean half, int lane, Decoded reader) {
        if (register >= Registers.PER_LANE) {
            return register >= Registers.NONE ? UNDEFINED : others[other(register, half, lane)] ^ UNDEFINED;
        }
        int at = place(register, half, lane, reader);
        int low = halves[at];
        int high = half ? 1 << 16 : halves[at + LANES];
        return (low & high) >> 16 == 0 ? UNDEFINED : Integer.toUnsignedLong(high << 16 | (low & 0xffff));
    }

    /** A value that decides a result, and so must be defined. */
    int use(int register, boolean half, int lane, Decoded reader) {
        long value = read(register, half, lane, reader);
        if (value >= UNDEFINED) {
            throw reader.fault("uses " + new Access(register, half, 0, 0) + ", which is undefined in lane " + lane);
        }
        return (int) value;
    }

    void write(int register, boolean half, int lane, long value, Decoded writer) {
        if (register >= Registers.PER_LANE) {
            if (register < Registers.NONE) {
                others[other(register, half, lane)] = (value & (half ? 0xffff | UNDEFINED : -1)) ^ UNDEFINED;
            }
            return;
        }
        int at = place(register, half, lane, writer);
        int defined = value >= UNDEFINED ? 0 : 1 << 16;
        halves[at] = defined | ((int) value & 0xffff);
        if (!half) {
            halves[at + LANES] = defined | (int) value >>> 16;
        }
    }

    void set(int register, boolean half, int lane, int bits, Decoded writer) {
        write(register, half, lane, Integer.toUnsignedLong(bits), writer);
    }

    long constant(int number) {
        return number < 0 || number >= constants.length ? UNDEFINED : constants[number] ^ UNDEFINED;
    }

    void setConstant(int number, long value, Decoded writer) {
        if (number >= constants.length) {
            throw writer.fault("writes beyond the constant file");
        }
        constants[number] = value ^ UNDEFINED;
    }

    private int place(int register, boolean half, int lane, Decoded instruction) {
        int unit = half ? register : 2 * register;
        if (register < 0 || unit >= 2 * declared) {
            throw instruction.fault("reaches beyond the " + declared / 4 + " declared register vectors");
        }
        return unit * LANES + lane;
    }

    private static int other(int register, boolean half, int lane) {
        boolean shared = register < Registers.A0;
        return (2 * (register - Registers.PER_LANE) + (half && shared ? 1 : 0)) * LANES + (shared ? 0 : lane);
    }
}
