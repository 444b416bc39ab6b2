package shale.sim.gcn.memory;

import org.jspecify.annotations.Nullable;
import shale.isa.gcn.Field;
import shale.isa.gcn.Format;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.Operands;
import shale.isa.gcn.Trait;
import shale.sim.gcn.alu.Bits;
import shale.sim.gcn.wave.Fault;
import shale.sim.gcn.wave.Lanes;
import shale.sim.gcn.wave.VectorFile;
import shale.sim.gcn.wave.Wave;

/** Moves the data of an untyped load, store or atomic between registers and memory of any kind. */
final class Transfer {
    private final Opcode opcode;
    private final int destination;
    private final int data;
    private final int expected;
    private final int registers;
    private final int pieceBytes;
    private final boolean signed;
    private final int shift;
    private final @Nullable Atomic atomic;

    Transfer(Instruction instruction) {
        this(instruction, 0, 1);
    }

    /** One of the equal parts of an instruction that has {@code parts} addresses. */
    Transfer(Instruction instruction, int part, int parts) {
        opcode = instruction.opcode();
        String name = opcode.name();
        atomic = opcode.has(Trait.ATOMIC) ? Atomic.of(opcode) : null;
        boolean shared = opcode.format() == Format.DS;
        // A comparing exchange has the new value first, except in shared memory.
        boolean compares = atomic == Atomic.COMPARE_EXCHANGE;
        int dataSize = instruction.size(Field.SRC1) / (compares && !shared ? 2 : 1);
        registers = opcode.has(Trait.LOAD) ? instruction.size(Field.DST) / parts : dataSize;
        destination = instruction.get(Field.DST) + (opcode.has(Trait.LOAD) ? part * registers : 0);
        data = instruction.source(part == 1 || (compares && shared) ? 2 : 1);
        expected = compares && !shared ? data + registers : instruction.source(1);
        pieceBytes = name.matches(".*(BYTE|_[BIU]8).*") ? 1 : name.matches(".*(SHORT|_[BIU]16).*") ? 2 : Integer.BYTES;
        signed = name.matches(".*_(SBYTE|SSHORT|I8|I16).*");
        shift = name.endsWith("_HI") ? Short.SIZE : 0;
    }

    /** The size of the whole access. */
    int bytes() {
        return pieceBytes * registers;
    }

    /** Checks that some lanes may write these registers to memory that others can see. */
    static void checkWrite(Wave wave, long undefinedAddress, long undefinedData) {
        long lanes = wave.exec();
        if ((lanes & ~wave.launched()) != 0) {
            throw new Fault("a helper lane writes to memory");
        }
        if ((lanes & (undefinedAddress | undefinedData)) != 0) {
            throw Fault.undefined((lanes & undefinedAddress) != 0 ? "the address" : "the data");
        }
    }

    void run(Wave wave, Places places) {
        VectorFile vectors = wave.vectors();
        if (!opcode.has(Trait.LOAD) && !places.isPrivate()) {
            checkWrite(
                    wave,
                    places.undefined(),
                    vectors.undefined(data, registers) | vectors.undefined(expected, registers));
        }
        long lanes = wave.exec() & ~places.undefined();
        for (int lane = Lanes.first(lanes); lane < Lanes.COUNT; lane = Lanes.next(lanes, lane)) {
            if (atomic != null) {
                update(atomic, vectors, places, lane);
            } else if (opcode.has(Trait.LOAD)) {
                load(vectors, places, lane);
            } else {
                store(vectors, places, lane);
            }
        }
        if (destination != Operands.NONE) {
            vectors.written(destination, registers, wave.exec(), places.undefined());
        }
    }

    private void load(VectorFile vectors, Places places, int lane) {
        for (int register = 0; register < registers; register++) {
            long bits = places.load(lane, register * Integer.BYTES, pieceBytes);
            int value = (int) (signed ? Bits.signed(bits, Byte.SIZE * pieceBytes) : bits);
            int[] target = vectors.lanes(destination + register);
            int written = opcode.has(Trait.KEEPS_HALF) ? 0xffff << shift : -1;
            target[lane] = (value << shift & written) | (target[lane] & ~written);
        }
    }

    private void store(VectorFile vectors, Places places, int lane) {
        for (int register = 0; register < registers; register++) {
            places.store(lane, register * Integer.BYTES, pieceBytes, vectors.get(data + register, 1, lane) >>> shift);
        }
    }

    private void update(Atomic operation, VectorFile vectors, Places places, int lane) {
        long old = places.load(lane, 0, bytes());
        places.store(
                lane,
                0,
                bytes(),
                operation.apply(
                        old, vectors.get(data, registers, lane), vectors.get(expected, registers, lane), registers));
        if (destination != Operands.NONE) {
            vectors.set(destination, registers, lane, old);
        }
    }
}
