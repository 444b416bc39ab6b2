package shale.backend.gcn.select.memory;

import shale.backend.common.mir.Operand;
import shale.backend.gcn.mir.GcnInstruction;
import shale.backend.gcn.select.alu.Integers;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.isa.gcn.Field;
import shale.isa.gcn.Format;
import shale.isa.gcn.Opcode;

/** A buffer through the vector memory instructions. The offset is in a VGPR, where the bounds check sees all of it. */
final class BufferPort implements Port.Writable {
    private static final int OFFSET_BITS = 12;

    // spotless:off
    static final Opcode[] LOADS = {
        Opcode.BUFFER_LOAD_UBYTE, Opcode.BUFFER_LOAD_USHORT, Opcode.BUFFER_LOAD_DWORD,
        Opcode.BUFFER_LOAD_DWORDX2, Opcode.BUFFER_LOAD_DWORDX3, Opcode.BUFFER_LOAD_DWORDX4
    };
    static final Opcode[] STORES = {
        Opcode.BUFFER_STORE_BYTE, Opcode.BUFFER_STORE_SHORT, Opcode.BUFFER_STORE_DWORD,
        Opcode.BUFFER_STORE_DWORDX2, Opcode.BUFFER_STORE_DWORDX3, Opcode.BUFFER_STORE_DWORDX4
    };
    // spotless:on

    private final Emitter emit;
    private final Integers integers;
    private final Operand descriptor;
    private final Address address;
    private final Operand waveOffset;

    /** The wave's offset is zero, except in scratch memory. */
    BufferPort(Emitter emit, Integers integers, Operand descriptor, Address address, Operand waveOffset) {
        this.emit = emit;
        this.integers = integers;
        this.descriptor = descriptor;
        this.address = address;
        this.waveOffset = waveOffset;
    }

    /** Scratch memory interleaves the lanes' words, so one lane's are not adjacent. */
    @Override
    public int reach(int bytes, int alignment) {
        return Port.vectorReach(Literals.isZero(waveOffset) ? bytes : Math.min(bytes, Integer.BYTES), alignment);
    }

    @Override
    public GcnInstruction load(int offset, int bytes) {
        return access(Port.sized(LOADS, bytes), offset, GcnInstruction.ABSENT, true);
    }

    @Override
    public GcnInstruction store(int offset, int bytes, Operand[] words) {
        return access(Port.sized(STORES, bytes), offset, emit.gather(words), false);
    }

    @Override
    public GcnInstruction atomic(Atomic atomic) {
        return access(atomic.opcode(Format.MUBUF, emit.chip()), 0, atomic.payload(emit), atomic.returns());
    }

    private GcnInstruction access(Opcode opcode, int offset, Operand data, boolean returns) {
        Address place = address.fitted(emit, integers, offset, OFFSET_BITS);
        boolean dynamic = !Literals.isZero(place.base());
        Operand[] sources = {dynamic ? emit.toVector(place.base()) : GcnInstruction.ABSENT, data, descriptor, waveOffset
        };
        GcnInstruction instruction =
                returns ? emit.builder().emit(opcode, sources) : emit.builder().emitEffect(opcode, sources);
        return instruction.set(Field.OFFSET_ENABLED, dynamic).set(Field.IMMEDIATE, place.constant());
    }
}
