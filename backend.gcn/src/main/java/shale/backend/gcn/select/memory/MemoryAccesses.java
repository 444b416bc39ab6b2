package shale.backend.gcn.select.memory;

import java.util.Objects;
import shale.backend.common.mir.Operand;
import shale.backend.gcn.select.alu.Integers;
import shale.backend.gcn.select.alu.Operations;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Inputs;
import shale.backend.gcn.select.emit.Literals;
import shale.backend.gcn.select.emit.Selection;
import shale.backend.gcn.select.emit.Values;
import shale.ir.api.Attribute;
import shale.ir.api.Constant;
import shale.ir.api.Effect;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Role;
import shale.ir.api.Space;
import shale.ir.api.Value;
import shale.ir.api.opcode.Bits;
import shale.ir.api.opcode.Op;
import shale.ir.core.analysis.Alignment;
import shale.ir.core.analysis.Ranges;
import shale.isa.gcn.Chip;
import shale.isa.gcn.abi.Argument.Kind;
import shale.isa.gcn.abi.Launch;

/** Selects accesses by address: chooses the instructions for each, and folds what it can of the address into them. */
public final class MemoryAccesses {
    private static final int SAMPLE_POSITIONS_BYTES = Launch.MAX_SAMPLES * Long.BYTES;

    private final Selection selection;
    private final Emitter emit;
    private final Values values;
    private final Operations operations;
    private final Integers integers;
    private final Descriptors descriptors;
    private final Inputs arguments;
    private final Transfers transfers;
    private final Atomics atomics;
    private final boolean robust;

    /** With robust access, a constant is folded into a buffer instruction only where the sum cannot wrap. */
    public MemoryAccesses(Selection selection, Operations operations, Descriptors descriptors, boolean robust) {
        this.selection = selection;
        emit = selection.emit();
        values = selection.values();
        this.operations = operations;
        integers = operations.integers();
        this.descriptors = descriptors;
        arguments = selection.inputs();
        transfers = new Transfers(selection, integers);
        atomics = new Atomics(selection, operations);
        this.robust = robust;
    }

    public void load(Intrinsic load) {
        if (!load.is(IntrinsicOp.LOAD_PUSH_CONSTANT) || !loadFromArguments(load)) {
            transfers.load(load, isScalar(load) ? scalarPort(load) : port(load));
        }
    }

    public void store(Intrinsic store) {
        transfers.store(store, port(store));
    }

    public void atomic(Intrinsic atomic) {
        atomics.select(atomic, port(atomic)::atomic);
    }

    /** Where in its pixel a sample lies. */
    public Operand[] samplePosition(Operand sample) {
        Address address = new Address(integers.shiftLeft(sample, Literals.of(3)), 0);
        Operand table = descriptors.over(Kind.SAMPLE_POSITIONS, SAMPLE_POSITIONS_BYTES);
        Port port = new BufferPort(emit, integers, table, address, Literals.ZERO);
        return emit.words(port.load(0, Long.BYTES).reorderable().value());
    }

    /** Takes push constants from the user SGPRs, if all that are used are there. */
    private boolean loadFromArguments(Intrinsic load) {
        if (!(load.operand(Role.ADDRESS) instanceof Constant address) || address.signed(0) < 0) {
            return false;
        }
        int start = (int) address.bits() % Integer.BYTES;
        int size = load.bitSize() / Byte.SIZE;
        int used = load.usedComponents();
        ByteRow row = new ByteRow(selection, integers, 0);
        for (int from = 0; from < start + size * load.width(); from += Integer.BYTES) {
            Operand word = arguments.find(Kind.PUSH_CONSTANT_WORD, (int) ((address.bits() + from) / Integer.BYTES));
            int first = Math.max(from - start, 0) / size;
            int last = (from + Integer.BYTES - 1 - start) / size;
            if (word == null && (used >>> first & Bits.mask(last - first + 1)) != 0) {
                return false;
            }
            row.add(word == null ? Literals.ZERO : word, Integer.BYTES);
        }
        transfers.define(load, row, start, used);
        return true;
    }

    /**
     * The scalar cache is not kept coherent, and ignores the low two bits of an address. It reads zero from a word in
     * which a buffer ends.
     */
    private boolean isScalar(Intrinsic load) {
        Alignment alignment = Alignment.ofAccess(load);
        return load.effect() == Effect.NONE
                && load.space() != Space.SHARED
                && load.space() != Space.LOCAL
                && selection.uniformity().isUniform(load.operand(Role.ADDRESS))
                && alignment.multiple() >= Integer.BYTES
                && (!load.has(Role.RESOURCE)
                        || alignment
                                        .plus(load.width() * load.bitSize() / Byte.SIZE)
                                        .bytes()
                                >= Integer.BYTES);
    }

    private Port scalarPort(Intrinsic load) {
        Value offset = load.operand(Role.ADDRESS);
        if (load.is(IntrinsicOp.LOAD_GLOBAL)) {
            Address parts = Address.of(values, offset, ScalarPort.MAX_OFFSET, true);
            // The first word may start before the address.
            int back =
                    parts.constant() < Integer.BYTES ? Alignment.ofAccess(load).offset() % Integer.BYTES : 0;
            Operand base = operations.binary(Op.ISUB, Long.SIZE, emit.toScalar(parts.base()), Literals.wide(back));
            return new ScalarPort(
                    emit, integers, emit.inScalarRegisters(base), new Address(Literals.ZERO, parts.constant() + back));
        }
        Operand memory = load.is(IntrinsicOp.LOAD_PUSH_CONSTANT) && offset instanceof Constant
                ? descriptors.pointer(Kind.PUSH_CONSTANTS, 0)
                : buffer(load);
        return new ScalarPort(emit, integers, memory, Address.of(values, offset, ScalarPort.MAX_OFFSET, false));
    }

    private Operand buffer(Intrinsic access) {
        return switch (access.op()) {
            case LOAD_PUSH_CONSTANT -> {
                int extent = access.get(Attribute.EXTENT);
                yield descriptors.over(Kind.PUSH_CONSTANTS, extent == 0 ? -1 : wholeWords(extent));
            }
            case LOAD_CONSTANT ->
                descriptors.constantData(wholeWords(selection.shader().constantData().length));
            default -> descriptors.resource(access);
        };
    }

    private static int wholeWords(int bytes) {
        return (bytes + Integer.BYTES - 1) & -Integer.BYTES;
    }

    private Port.Writable port(Intrinsic access) {
        Value address = access.operand(Role.ADDRESS);
        return switch (Objects.requireNonNull(access.space())) {
            case GLOBAL -> new GlobalPort(selection, operations, address);
            case SHARED ->
                new SharedPort(
                        emit, integers, Address.of(values, address, Chip.LDS_LIMIT, true), Alignment.ofAccess(access));
            case LOCAL ->
                new BufferPort(
                        emit,
                        integers,
                        descriptors.scratch(),
                        privateAddress(access),
                        arguments.get(Kind.SCRATCH_OFFSET));
            default ->
                new BufferPort(
                        emit,
                        integers,
                        buffer(access),
                        Address.of(values, address, Short.MAX_VALUE, !robust),
                        Literals.ZERO);
        };
    }

    /** Nothing checks the bounds of scratch memory, and spilled registers lie just past the shader's own part of it. */
    private Address privateAddress(Intrinsic access) {
        Value address = access.operand(Role.ADDRESS);
        Value data = access.has(Role.DATA) ? access.operand(Role.DATA) : access;
        int last = Math.max(0, selection.shader().scratchBytes() - data.width() * data.bitSize() / Byte.SIZE);
        if (Ranges.unsignedMax(address) <= last) {
            return Address.of(values, address, last, false);
        }
        Operand limit = Literals.of(last & -Math.min(Alignment.ofAccess(access).bytes(), Integer.BYTES));
        return new Address(integers.binary(Op.UMIN, Integer.SIZE, values.of(address), limit), 0);
    }
}
