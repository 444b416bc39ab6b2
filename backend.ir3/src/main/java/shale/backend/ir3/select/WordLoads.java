package shale.backend.ir3.select;

import static shale.backend.ir3.mir.Files.FULL;
import static shale.backend.ir3.mir.Files.HALF;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import shale.backend.common.mir.Constant;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.Register;
import shale.backend.ir3.mir.Files;
import shale.backend.ir3.mir.Ir3Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Role;
import shale.ir.api.Space;
import shale.ir.core.analysis.Alignment;
import shale.ir.core.analysis.Ranges;
import shale.isa.ir3.DataType;
import shale.isa.ir3.Ir3Op;
import shale.isa.ir3.Memory;
import shale.isa.ir3.abi.Launch;

/**
 * Loads from memory that is read by whole words: push constants, constant data, and uniform and storage buffers. Bytes
 * and halves are cut out of the words around them.
 */
final class WordLoads {
    private static final int VECTOR_WORDS = 4;
    private static final int VECTOR_BYTES = 16;

    /** Constant data up to this size is kept in constant registers, where an index reaches it without a wait. */
    private static final int TABLE_WORDS = 128;

    private final Emitter emit;
    private final Values values;
    private final Addresses addresses;
    private final Descriptors descriptors;
    private final int pushWords;
    private final int table;
    private final int tableWords;

    /** Push constants take the first constant registers. */
    WordLoads(Selection selection, Addresses addresses, Descriptors descriptors, Usage usage) {
        emit = selection.emit();
        values = selection.values();
        this.addresses = addresses;
        this.descriptors = descriptors;
        pushWords = usage.pushWords();
        emit.constants().reserve(pushWords);
        byte[] data = selection.shader().constantData();
        int[] words = new int[(data.length + Integer.BYTES - 1) / Integer.BYTES];
        tableWords = words.length;
        boolean small = words.length <= TABLE_WORDS;
        if (small && words.length > 0) {
            ByteBuffer.wrap(Arrays.copyOf(data, words.length * Integer.BYTES))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asIntBuffer()
                    .get(words);
        }
        table = small ? emit.constants().table(words) : Register.NONE;
    }

    List<Launch.PushRange> pushRanges() {
        return pushWords == 0 ? List.of() : List.of(new Launch.PushRange(0, pushWords, 0));
    }

    /** The words of a load's result. Those of components that nothing uses may be zero. */
    Operand[] load(Intrinsic load) {
        Operand[] result = new Operand[Values.wordCount(load)];
        Arrays.fill(result, new Constant(0, Files.scalar(load.bitSize()).bits()));
        int used = load.usedComponents();
        int end = Integer.SIZE - Integer.numberOfLeadingZeros(used);
        int first = Math.min(end, Integer.numberOfTrailingZeros(used));
        if (load.bitSize() >= Integer.SIZE) {
            int size = Values.wordsPerComponent(load);
            read(load, first * size * Integer.BYTES, result, first * size, (end - first) * size);
        } else if (first < end) {
            readNarrow(load, result, first, end);
        }
        return result;
    }

    private void readNarrow(Intrinsic load, Operand[] result, int first, int end) {
        int bytes = load.bitSize() / Byte.SIZE;
        Alignment alignment = alignment(load);
        if (alignment.multiple() >= Integer.BYTES) {
            int skipped = (alignment.offset() + first * bytes) % Integer.BYTES;
            Operand[] words = new Operand[(skipped + (end - first) * bytes + Integer.BYTES - 1) / Integer.BYTES];
            read(load, first * bytes - skipped, words, 0, words.length);
            for (int i = first; i < end; i++) {
                int at = skipped + (i - first) * bytes;
                Operand word = words[at / Integer.BYTES];
                result[i] = field(word, Constant.of32(at % Integer.BYTES * Byte.SIZE));
            }
            return;
        }
        Operand[] word = new Operand[1];
        for (int i = first; i < end; i++) {
            read(load, i * bytes, word, 0, 1);
            result[i] = field(word[0], bitOffset(load, i * bytes));
        }
    }

    /** Where in its word a byte of an access lies. Shifts ignore the higher bits. */
    Operand bitOffset(Intrinsic access, int bytes) {
        return emit.index(Ir3Op.SHL_B, emit.index(Ir3Op.ADD_U, values.of(access, Role.ADDRESS), bytes), 3);
    }

    private Operand field(Operand word, Operand bitOffset) {
        return bitOffset.equals(Emitter.ZERO)
                ? emit.resize(word, HALF)
                : emit.op(emit.newValue(HALF), Ir3Op.SHR_B, Signed.of(word), Signed.of(bitOffset))
                        .value();
    }

    static Alignment alignment(Intrinsic access) {
        return access.operand(Role.ADDRESS) instanceof shale.ir.api.Constant constant
                ? new Alignment(VECTOR_BYTES, (int) (constant.bits() % VECTOR_BYTES))
                : Alignment.ofAccess(access);
    }

    /** Reads words into a row, starting with the one that holds the given byte of the access. */
    private void read(Intrinsic load, int bytes, Operand[] row, int at, int count) {
        for (int done = 0; done < count; ) {
            Operand[] words = readSome(load, bytes + done * Integer.BYTES, Math.min(VECTOR_WORDS, count - done));
            System.arraycopy(words, 0, row, at + done, words.length);
            done += words.length;
        }
    }

    private Operand[] readSome(Intrinsic load, int bytes, int count) {
        if (load.space() == Space.STORAGE_BUFFER) {
            Ir3Instruction read = new Ir3Instruction(Ir3Op.LDIB_B, emit.newValue(Files.vector(FULL, count)))
                    .set(Memory.TYPE, DataType.U32)
                    .set(Memory.COMPONENTS, count - 1)
                    .operand(Memory.OPERAND, emit.register(index(load, bytes, 2)));
            return emit.parts(
                    descriptors
                            .addAccess(MemoryAccesses.ordered(read, load), load, false)
                            .value(),
                    FULL);
        }
        if (load.is(IntrinsicOp.LOAD_PUSH_CONSTANT)) {
            return inRegisters(0, index(load, bytes, 2), count);
        }
        if (load.is(IntrinsicOp.LOAD_CONSTANT) && table != Register.NONE) {
            // An index that is out of bounds must still give some value of the table.
            Operand index = index(load, bytes, 2);
            int last = Math.max(0, tableWords - count);
            boolean within = Ranges.unsignedMax(load.operand(Role.ADDRESS)) + bytes < (last + 1L) * Integer.BYTES;
            return inRegisters(table, within ? index : emit.op(Ir3Op.MIN_U, index, Constant.of32(last)), count);
        }
        Alignment alignment = alignment(load);
        if (alignment.multiple() >= VECTOR_BYTES) {
            int component = Math.floorMod(alignment.offset() + bytes, VECTOR_BYTES) / Integer.BYTES;
            return uniformVector(load, bytes, component, Math.min(count, VECTOR_WORDS - component));
        }
        return new Operand[] {pick(uniformVector(load, bytes, 0, VECTOR_WORDS), index(load, bytes, 2))};
    }

    private Operand index(Intrinsic load, int bytes, int shift) {
        return addresses.index(load.operand(Role.ADDRESS), bytes, shift);
    }

    private Operand[] inRegisters(int first, Operand index, int count) {
        if (!(index instanceof Constant constant)) {
            return emit.indexedConstants(first, index, count);
        }
        Operand[] words = new Operand[count];
        Arrays.setAll(words, i -> Files.constant((int) (first + constant.value() + i) % ConstantFile.WORDS, FULL));
        return words;
    }

    /** An ldc reads within one vector of 16 bytes. */
    private Operand[] uniformVector(Intrinsic load, int bytes, int component, int count) {
        Ir3Instruction read = new Ir3Instruction(Ir3Op.LDC, emit.newValue(Files.vector(FULL, count)))
                .set(Memory.DIMENSIONS, component)
                .set(Memory.COMPONENTS, count - 1);
        Operand vector = index(load, bytes, 4);
        if (vector instanceof Constant constant && Memory.OPERAND.holds(constant.value())) {
            read.set(Memory.IMMEDIATE_OPERAND, true).set(Memory.OPERAND, (int) constant.value());
        } else {
            read.operand(Memory.OPERAND, emit.register(vector));
        }
        return emit.parts(
                (load.has(Role.RESOURCE) ? descriptors.addAccess(read, load, false) : emit.add(read)).value(), FULL);
    }

    private Operand pick(Operand[] vector, Operand word) {
        Operand odd = emit.index(Ir3Op.AND_B, word, 1);
        Operand low = emit.select(odd, vector[1], vector[0]);
        return emit.select(emit.index(Ir3Op.AND_B, word, 2), emit.select(odd, vector[3], vector[2]), low);
    }
}
