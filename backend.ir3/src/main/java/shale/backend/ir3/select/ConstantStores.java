package shale.backend.ir3.select;

import java.util.Arrays;
import shale.backend.common.mir.Constant;
import shale.backend.common.mir.Operand;
import shale.backend.ir3.mir.Files;
import shale.backend.ir3.mir.Ir3Instruction;
import shale.backend.ir3.mir.Resources;
import shale.isa.ir3.DataType;
import shale.isa.ir3.Ir3Op;
import shale.isa.ir3.Memory;

/** Writes the preamble's results to constant registers. */
final class ConstantStores {
    private static final int STORE_WORDS = 4;

    private final Emitter emit;

    /** What a1.x holds: the constant from which stc counts. */
    private int storeBase;

    ConstantStores(Emitter emit) {
        this.emit = emit;
    }

    /** Stores words in constant registers, and returns those. Literals, as of unused parts, stay as they are. */
    Operand[] store(Operand[] words) {
        Operand[] places = words.clone();
        for (int first = 0; first < words.length; first++) {
            int end = first;
            while (end < words.length && end - first < STORE_WORDS && !(words[end] instanceof Constant)) {
                end++;
            }
            if (end > first) {
                int number = emit.constants().reserve(end - first);
                addStore(number, Arrays.copyOfRange(words, first, end));
                for (int i = first; i < end; i++) {
                    places[i] = Files.constant(number + i - first, Emitter.shapeOf(words[i]));
                }
                first = end - 1;
            }
        }
        return places;
    }

    private void addStore(int number, Operand[] words) {
        int base = number >> Memory.CONSTANT.size() << Memory.CONSTANT.size();
        if (base != storeBase) {
            emit.convert(Files.A1, DataType.U16, DataType.U16, Constant.of16(base));
            storeBase = base;
        }
        Operand[] full = new Operand[words.length];
        Arrays.setAll(full, i -> emit.resize(words[i], Files.FULL));
        Ir3Instruction store = new Ir3Instruction(Ir3Op.STC)
                .set(Memory.TYPE, DataType.U32)
                .set(Memory.COUNT, words.length)
                .set(Memory.CONSTANT, number - base)
                .set(Memory.CONSTANT_FROM_A1, base > 0)
                .operand(Memory.STORE_DATA, emit.vector(full))
                .writing(Resources.CONSTANTS);
        emit.add(base > 0 ? store.operand(null, Files.A1) : store);
    }
}
