package shale.backend.common.allocate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import shale.backend.common.mir.Program;
import shale.backend.common.mir.Register;
import shale.backend.common.mir.Value;

/** Where every live value is, and which values have been moved since copies were last emitted. */
final class Assignment {
    private final Bank[] banks;

    /** A dead value keeps its last place, which later choices take as a hint. */
    private final int[] registers;

    private final int[] origins;
    private final List<Value> moved = new ArrayList<>();

    Assignment(Program program, List<Allowance> allowances) {
        banks = new Bank[allowances.size()];
        for (int file = 0; file < banks.length; file++) {
            banks[file] = new Bank(allowances.get(file));
        }
        registers = new int[program.valueCount()];
        Arrays.fill(registers, Register.NONE);
        origins = registers.clone();
    }

    Bank bank(Value value) {
        return banks[value.fileIndex()];
    }

    int[] highWaters() {
        int[] units = new int[banks.length];
        Arrays.setAll(units, file -> banks[file].highWater());
        return units;
    }

    int register(Value value) {
        return registers[value.id()];
    }

    void place(Value value, int register) {
        registers[value.id()] = register;
        bank(value).occupy(value, register);
    }

    void free(Value value) {
        bank(value).vacate(register(value), value.size());
    }

    void clear() {
        for (Bank bank : banks) {
            bank.clear();
        }
    }

    /** Notes that a value's bits must be carried to another register. The banks are the caller's to update. */
    void move(Value value, int register) {
        if (origins[value.id()] == Register.NONE) {
            origins[value.id()] = register(value);
            moved.add(value);
        }
        registers[value.id()] = register;
        bank(value).touch(register, value.size());
    }

    /** Where a value's bits are until the pending moves are made. */
    Register source(Value value) {
        int origin = origins[value.id()];
        return new Register(value.file(), origin == Register.NONE ? register(value) : origin, value.size());
    }

    /** Hands the pending moves over to a parallel copy. */
    void flushMoves(ParallelCopy copy) {
        for (int i = 0; i < moved.size(); i++) {
            Value value = moved.get(i);
            copy.add(value.file(), register(value), source(value));
            origins[value.id()] = Register.NONE;
        }
        moved.clear();
    }
}
