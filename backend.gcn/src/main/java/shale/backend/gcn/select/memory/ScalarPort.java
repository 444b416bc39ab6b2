package shale.backend.gcn.select.memory;

import shale.backend.common.mir.Operand;
import shale.backend.gcn.mir.GcnInstruction;
import shale.backend.gcn.select.alu.Integers;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Field;
import shale.isa.gcn.Opcode;

/** Unchanging memory at a uniform address, through the scalar cache. It reads whole, aligned words. */
final class ScalarPort implements Port {
    /** The largest immediate offset, with room for the bytes that follow it. */
    static final int MAX_OFFSET = (1 << 20) - 256;

    private static final int MAX_BYTES = 64;

    // spotless:off
    private static final Opcode[] BY_DESCRIPTOR = {
        Opcode.S_BUFFER_LOAD_DWORD, Opcode.S_BUFFER_LOAD_DWORDX2, Opcode.S_BUFFER_LOAD_DWORDX4,
        Opcode.S_BUFFER_LOAD_DWORDX8, Opcode.S_BUFFER_LOAD_DWORDX16
    };
    private static final Opcode[] BY_ADDRESS = {
        Opcode.S_LOAD_DWORD, Opcode.S_LOAD_DWORDX2, Opcode.S_LOAD_DWORDX4, Opcode.S_LOAD_DWORDX8, Opcode.S_LOAD_DWORDX16
    };
    // spotless:on

    private final Emitter emit;
    private final Integers integers;
    private final Operand memory;
    private final Address address;

    /** The memory is a buffer's descriptor, or a 64-bit address. */
    ScalarPort(Emitter emit, Integers integers, Operand memory, Address address) {
        this.emit = emit;
        this.integers = integers;
        this.memory = memory;
        this.address = new Address(emit.toScalar(address.base()), address.constant());
    }

    private boolean isBuffer() {
        return Emitter.size(memory) > 2;
    }

    /** A buffer can be read past what is wanted, since each word is checked against its bounds. */
    @Override
    public int reach(int bytes, int alignment) {
        int wanted = Math.min(bytes, MAX_BYTES);
        return isBuffer() ? wanted : Integer.highestOneBit(wanted);
    }

    @Override
    public GcnInstruction load(int offset, int bytes) {
        int logWords = Integer.SIZE - Integer.numberOfLeadingZeros(bytes / Integer.BYTES - 1);
        Opcode opcode = (isBuffer() ? BY_DESCRIPTOR : BY_ADDRESS)[logWords];
        return load(emit, integers, opcode, memory, address.base(), address.constant() + offset);
    }

    /** Loads from the sum of two offsets. On gfx803 an instruction has a register or an immediate, but not both. */
    static GcnInstruction load(
            Emitter emit, Integers integers, Opcode opcode, Operand memory, Operand dynamic, int constant) {
        long immediate = Literals.isConstant(dynamic) ? Literals.bits(dynamic) + constant : constant;
        boolean fits = immediate >= 0 && immediate <= MAX_OFFSET;
        if (fits && Literals.isConstant(dynamic)) {
            return emit.builder().emit(opcode, memory, GcnInstruction.ABSENT).set(Field.IMMEDIATE, (int) immediate);
        }
        if (fits && emit.chip() == Chip.GFX900) {
            return emit.builder().emit(opcode, memory, dynamic).set(Field.IMMEDIATE, constant);
        }
        return emit.builder()
                .emit(opcode, memory, emit.inScalarRegisters(integers.add(dynamic, Literals.of(constant))));
    }
}
