package shale.backend.ir3.select;

import static shale.backend.ir3.mir.Files.FULL;
import static shale.backend.ir3.mir.Files.HALF;

import java.util.Arrays;
import java.util.List;
import shale.backend.common.mir.Constant;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.RegisterClass;
import shale.backend.common.mir.Undefined;
import shale.backend.common.mir.Value;
import shale.backend.ir3.mir.Files;
import shale.backend.ir3.mir.Ir3Instruction;
import shale.backend.ir3.mir.Resources;
import shale.ir.api.AtomicOp;
import shale.ir.api.Attribute;
import shale.ir.api.Effect;
import shale.ir.api.Intrinsic;
import shale.ir.api.Role;
import shale.ir.api.Scope;
import shale.ir.api.Space;
import shale.ir.api.opcode.Bits;
import shale.ir.core.analysis.Alignment;
import shale.isa.ir3.Alu;
import shale.isa.ir3.Common;
import shale.isa.ir3.DataType;
import shale.isa.ir3.Ir3Op;
import shale.isa.ir3.Memory;

/** Selects loads, stores, atomics and barriers. */
final class MemoryAccesses {
    private static final int MAX_COMPONENTS = 4;

    /** Offsets have 13 signed bits. This leaves room for the parts of one access. */
    private static final int MAX_OFFSET = 3968;

    private final Selection selection;
    private final Emitter emit;
    private final Values values;
    private final Booleans booleans;
    private final Addresses addresses;
    private final Descriptors descriptors;
    private final WordLoads wordLoads;

    private record Address(Value base, int offset) {}

    MemoryAccesses(Selection selection, Booleans booleans, Descriptors descriptors, Usage usage) {
        this.selection = selection;
        emit = selection.emit();
        values = selection.values();
        this.booleans = booleans;
        this.descriptors = descriptors;
        addresses = new Addresses(selection);
        wordLoads = new WordLoads(selection, addresses, descriptors, usage);
    }

    WordLoads wordLoads() {
        return wordLoads;
    }

    /** Gives an instruction the place among other accesses that its intrinsic must keep. */
    static Ir3Instruction ordered(Ir3Instruction instruction, Intrinsic access) {
        Space space = access.space();
        int memory =
                space == Space.SHARED ? Resources.LOCAL : space == Space.LOCAL ? Resources.PRIVATE : Resources.GLOBAL;
        Effect effect = access.effect();
        return instruction.reading(effect == Effect.NONE ? 0 : memory).writing(effect == Effect.WRITES ? memory : 0);
    }

    private static boolean isAddressed(Intrinsic access) {
        return access.space() == Space.SHARED || access.space() == Space.LOCAL || access.space() == Space.GLOBAL;
    }

    private boolean movesHalves(Intrinsic access, int bitSize) {
        return access.space() == Space.STORAGE_BUFFER
                && bitSize == Short.SIZE
                && selection.chip().hasHalfStorage();
    }

    void load(Intrinsic load) {
        Alignment alignment = WordLoads.alignment(load);
        if (isAddressed(load) || movesHalves(load, load.bitSize())) {
            values.define(load, read(load, Emitter.unsigned(load.bitSize()), 0, Values.wordCount(load)));
        } else if (load.bitSize() == Byte.SIZE
                && alignment.multiple() == Short.BYTES
                && movesHalves(load, Short.SIZE)) {
            int skipped = alignment.offset();
            Operand[] halves = read(load, DataType.U16, -skipped, (skipped + load.width() + 1) / 2);
            Operand[] bytes = new Operand[load.width()];
            Arrays.setAll(
                    bytes,
                    i -> (skipped + i) % 2 == 0
                            ? halves[(skipped + i) / 2]
                            : emit.op(Ir3Op.SHR_B, halves[(skipped + i) / 2], Constant.of16(Byte.SIZE)));
            values.define(load, bytes);
        } else {
            values.define(load, wordLoads.load(load));
        }
    }

    /** Reads elements of a type that the hardware has, from some bytes past a load's address. */
    private Operand[] read(Intrinsic load, DataType type, int start, int total) {
        RegisterClass element = Files.scalar(type.bitSize());
        Operand[] words = new Operand[total];
        for (int first = 0; first < words.length; first += MAX_COMPONENTS) {
            int count = Math.min(MAX_COMPONENTS, words.length - first);
            Value result = emit.newValue(Files.vector(element, count));
            int bytes = start + first * type.bitSize() / Byte.SIZE;
            if (isAddressed(load)) {
                Address address = address(load);
                Ir3Op op =
                        load.space() == Space.SHARED ? Ir3Op.LDL : load.space() == Space.LOCAL ? Ir3Op.LDP : Ir3Op.LDG;
                emit.add(ordered(new Ir3Instruction(op, result), load)
                        .set(Memory.TYPE, type)
                        .set(Memory.COUNT, count)
                        .set(Memory.LOAD_OFFSET, address.offset() + bytes)
                        .operand(Memory.LOAD_ADDRESS, address.base()));
            } else {
                addBufferAccess(new Ir3Instruction(Ir3Op.LDIB_B, result), load, type, bytes, count);
            }
            System.arraycopy(emit.parts(result, element), 0, words, first, count);
        }
        return words;
    }

    void store(Intrinsic store) {
        int bitSize = store.operand(Role.DATA).bitSize();
        Operand[] words = values.words(store, Role.DATA);
        if (!isAddressed(store) && Files.isHalf(bitSize) && !movesHalves(store, bitSize)) {
            storeNarrow(store, words, bitSize);
            return;
        }
        DataType type = Emitter.unsigned(bitSize);
        for (int first = 0; first < words.length; first += MAX_COMPONENTS) {
            Operand[] data = Arrays.copyOfRange(words, first, Math.min(words.length, first + MAX_COMPONENTS));
            int bytes = first * type.bitSize() / Byte.SIZE;
            if (isAddressed(store)) {
                Address address = address(store);
                Ir3Op op = store.space() == Space.SHARED
                        ? Ir3Op.STL
                        : store.space() == Space.LOCAL ? Ir3Op.STP : Ir3Op.STG;
                emit.add(ordered(new Ir3Instruction(op), store)
                        .set(Memory.TYPE, type)
                        .set(Memory.COUNT, data.length)
                        .set(Memory.STORE_OFFSET, address.offset() + bytes)
                        .operand(Memory.STORE_ADDRESS, address.base())
                        .operand(Memory.STORE_DATA, emit.vector(data)));
            } else {
                storeInBuffer(store, type, bytes, data);
            }
        }
    }

    private void storeInBuffer(Intrinsic store, DataType type, int bytes, Operand... data) {
        Ir3Instruction write = new Ir3Instruction(Ir3Op.STIB_B).operand(Common.DESTINATION, emit.vector(data));
        addBufferAccess(write, store, type, bytes, data.length);
    }

    private void addBufferAccess(Ir3Instruction instruction, Intrinsic access, DataType type, int bytes, int count) {
        Operand index = addresses.index(access.operand(Role.ADDRESS), bytes, type.isHalf() ? 1 : 2);
        instruction
                .set(Memory.TYPE, type)
                .set(Memory.COMPONENTS, count - 1)
                .operand(Memory.OPERAND, emit.register(index));
        descriptors.addAccess(
                ordered(instruction, access), access, instruction.tiedOperand() != Ir3Instruction.NO_OPERAND);
    }

    /**
     * Stores what is smaller than the buffer's unit. Where the components do not fill a word, two atomics clear and set
     * their bits, so that another invocation can write the rest of it at the same time.
     */
    private void storeNarrow(Intrinsic store, Operand[] components, int bitSize) {
        int bytes = bitSize / Byte.SIZE;
        int perWord = Integer.BYTES / bytes;
        Alignment alignment = WordLoads.alignment(store);
        for (int i = 0; i < components.length; ) {
            if (alignment.plus((long) i * bytes).bytes() >= Integer.BYTES && i + perWord <= components.length) {
                Operand word = emit.pack(half(components, i, bytes), half(components, i + perWord / 2, bytes));
                storeInBuffer(store, DataType.U32, i * bytes, word);
                i += perWord;
                continue;
            }
            Operand shift = wordLoads.bitOffset(store, i * bytes);
            Constant mask = Constant.of32((int) Bits.mask(bitSize));
            Operand bits = emit.op(Ir3Op.AND_B, emit.resize(components[i], FULL), mask);
            Operand others = emit.op(Ir3Op.NOT_B, emit.op(Ir3Op.SHL_B, mask, shift));
            addBufferAccess(byDescriptor(AtomicOp.AND, List.of(others)), store, DataType.U32, i * bytes, 1);
            List<Operand> placed = List.of(emit.op(Ir3Op.SHL_B, bits, shift));
            addBufferAccess(byDescriptor(AtomicOp.OR, placed), store, DataType.U32, i * bytes, 1);
            i++;
        }
    }

    private Operand half(Operand[] components, int first, int bytes) {
        if (bytes == Short.BYTES) {
            return components[first];
        }
        Operand low = emit.op(Ir3Op.AND_B, components[first], new Constant(0xff, HALF.bits()));
        return emit.op(Ir3Op.OR_B, low, emit.op(Ir3Op.SHL_B, components[first + 1], Constant.of16(Byte.SIZE)));
    }

    private Address address(Intrinsic access) {
        if (access.space() == Space.GLOBAL) {
            return new Address(emit.sharedVector(List.of(values.words(access, Role.ADDRESS))), 0);
        }
        Addresses.Sum sum = addresses.sum(access.operand(Role.ADDRESS));
        Operand base = sum.base() == null ? Emitter.ZERO : values.of(sum.base());
        int offset = sum.constant() % MAX_OFFSET;
        return new Address(emit.register(emit.index(Ir3Op.ADD_U, base, sum.constant() - offset)), offset);
    }

    /** Selects an atomic through a function that adds the instruction for an operation and its data. */
    void atomic(Intrinsic atomic, AtomicForm form) {
        AtomicOp op = atomic.get(Attribute.ATOMIC, AtomicOp.class);
        if (atomic.bitSize() != Integer.SIZE) {
            throw atomic.error(selection.chip().target() + " does not support " + atomic.bitSize() + "-bit atomics");
        }
        Operand data = values.of(atomic, Role.DATA);
        if (op == AtomicOp.FLOAT_ADD) {
            values.define(atomic, addByExchanges(data, form));
        } else {
            boolean compares = op == AtomicOp.COMPARE_EXCHANGE;
            values.define(
                    atomic, form.add(op, compares ? List.of(data, values.of(atomic, Role.EXPECTED)) : List.of(data)));
        }
    }

    /** Adds one atomic instruction, and returns the old value. */
    @FunctionalInterface
    interface AtomicForm {
        Operand add(AtomicOp op, List<Operand> data);
    }

    /** The first exchange guesses zero, and a failed one tells what to expect next. */
    private Operand[] addByExchanges(Operand addend, AtomicForm form) {
        List<RegisterClass> word = List.of(FULL);
        return selection.flow().loop(word, new Operand[] {Emitter.ZERO}, word, guess -> {
            Operand sum = emit.op(Ir3Op.ADD_F, guess[0], addend);
            Operand old = form.add(AtomicOp.COMPARE_EXCHANGE, List.of(sum, guess[0]));
            Ir3Instruction failed = booleans.onComparison(Ir3Op.BR, Alu.Condition.EQ, old, guess[0], false);
            selection.flow().unless(failed, () -> selection.flow().breakLoop(old));
            return new Operand[] {old};
        });
    }

    void atomic(Intrinsic atomic) {
        atomic(atomic, (op, data) -> {
            if (!isAddressed(atomic)) {
                Ir3Instruction update = byDescriptor(op, data);
                addBufferAccess(update, atomic, type(op), 0, 1);
                return emit.parts(update.value(), FULL)[0];
            }
            Ir3Op first = atomic.space() == Space.SHARED ? Ir3Op.ATOMIC_ADD : Ir3Op.ATOMIC_G_ADD;
            return emit.add(ordered(new Ir3Instruction(opcode(first, op), emit.newValue(FULL)), atomic)
                            .set(Memory.TYPE, type(op))
                            .operand(Memory.LOAD_ADDRESS, emit.vector(values.words(atomic, Role.ADDRESS)))
                            .operand(Memory.OPERAND, emit.vector(data.toArray(new Operand[0]))))
                    .value();
        });
    }

    /** An atomic on a descriptor returns its result in the register before its data. */
    Ir3Instruction byDescriptor(AtomicOp op, List<Operand> data) {
        Operand[] row = new Operand[data.size() + 1];
        Arrays.setAll(row, i -> i == 0 ? new Undefined(Integer.SIZE) : data.get(i - 1));
        Value registers = emit.vector(row);
        return new Ir3Instruction(opcode(Ir3Op.ATOMIC_B_ADD, op), emit.newValue(registers.registerClass()))
                .overwriting(registers);
    }

    /** Each family of atomics has its members in the same order, from the add on. */
    private static Ir3Op opcode(Ir3Op add, AtomicOp op) {
        Ir3Op local = switch (op) {
            case ADD, FLOAT_ADD -> Ir3Op.ATOMIC_ADD;
            case EXCHANGE -> Ir3Op.ATOMIC_XCHG;
            case COMPARE_EXCHANGE -> Ir3Op.ATOMIC_CMPXCHG;
            case SIGNED_MIN, UNSIGNED_MIN -> Ir3Op.ATOMIC_MIN;
            case SIGNED_MAX, UNSIGNED_MAX -> Ir3Op.ATOMIC_MAX;
            case AND -> Ir3Op.ATOMIC_AND;
            case OR -> Ir3Op.ATOMIC_OR;
            case XOR -> Ir3Op.ATOMIC_XOR;
        };
        return Ir3Op.valueOf(add.name()
                .replace("ADD", local.name().substring(local.name().indexOf('_') + 1)));
    }

    static DataType type(AtomicOp op) {
        return op == AtomicOp.SIGNED_MIN || op == AtomicOp.SIGNED_MAX ? DataType.S32 : DataType.U32;
    }

    void bufferSize(Intrinsic query) {
        Ir3Instruction sizes = new Ir3Instruction(Ir3Op.RESINFO_B, emit.newValue(Files.vector(FULL, 3)))
                .set(Memory.TYPE, DataType.U32);
        Operand units = emit.parts(descriptors.addAccess(sizes, query, false).value(), FULL)[0];
        values.define(query, emit.index(Ir3Op.SHL_B, units, selection.chip().hasHalfStorage() ? 1 : 2));
    }

    void barrier(Intrinsic barrier) {
        int spaces = barrier.get(Attribute.SPACES);
        int memory = Resources.GLOBAL | Resources.LOCAL;
        boolean global = (spaces & (Space.STORAGE_BUFFER.bit() | Space.GLOBAL.bit() | Space.IMAGE.bit())) != 0;
        if (global || (spaces & Space.SHARED.bit()) != 0) {
            Ir3Instruction fence =
                    new Ir3Instruction(Ir3Op.FENCE).set(Memory.READS, true).set(Memory.WRITES, true);
            emit.add(fence.set(Memory.GLOBAL, global).set(Memory.LOCAL, global).writing(memory));
        }
        if (waitsForWorkgroup(barrier)) {
            emit.add(new Ir3Instruction(Ir3Op.BAR).set(Memory.GLOBAL, true).writing(memory));
        }
    }

    static boolean waitsForWorkgroup(Intrinsic barrier) {
        return barrier.get(Attribute.EXECUTION_SCOPE) >= Scope.WORKGROUP.ordinal();
    }
}
