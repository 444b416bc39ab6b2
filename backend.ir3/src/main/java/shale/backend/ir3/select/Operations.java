package shale.backend.ir3.select;

import shale.backend.common.mir.Operand;
import shale.backend.ir3.mir.Files;
import shale.ir.api.Operation;
import shale.ir.api.Swizzle;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.Rounding;
import shale.isa.ir3.DataType;

/** Hands each operation to the part that selects it, and selects conversions and what only renames words. */
final class Operations {
    private final Selection selection;
    private final Emitter emit;
    private final Values values;
    private final FloatArithmetic floats;
    private final IntegerArithmetic integers;
    private final Booleans booleans;

    Operations(Selection selection) {
        this.selection = selection;
        emit = selection.emit();
        values = selection.values();
        floats = new FloatArithmetic(selection);
        integers = new IntegerArithmetic(selection);
        booleans = new Booleans(selection, floats);
    }

    FloatArithmetic floats() {
        return floats;
    }

    IntegerArithmetic integers() {
        return integers;
    }

    Booleans booleans() {
        return booleans;
    }

    void select(Swizzle swizzle) {
        Operand[] source = values.words(swizzle.source());
        int size = Values.wordsPerComponent(swizzle);
        Operand[] words = new Operand[Values.wordCount(swizzle)];
        for (int i = 0; i < words.length; i++) {
            words[i] = source[swizzle.component(i / size) * size + i % size];
        }
        values.define(swizzle, words);
    }

    void select(Operation operation) {
        if (!(operation.opcode() instanceof Op)) {
            throw operation.error(
                    "no pass has lowered this " + operation.opcode().mnemonic());
        }
        Op op = (Op) operation.opcode();
        switch (op) {
            case VEC, PACK_64_2X32_SPLIT -> values.define(operation, concatenation(operation));
            case FLT, FGE, FEQ, FNE, ILT, IGE, ULT, UGE, IEQ, INE -> booleans.selectComparison(operation);
            case B2B -> booleans.define(operation, booleans.flag(operation.operand(0)));
            case BCSEL, INOT, IAND, IOR, IXOR -> {
                if (!booleans.selectLogic(operation)) {
                    values.define(operation, scalar(operation, op));
                }
            }
            default -> values.define(operation, scalar(operation, op));
        }
    }

    private Operand[] concatenation(Operation operation) {
        int size = Values.wordCount(operation.operand(0));
        Operand[] words = new Operand[operation.operandCount() * size];
        for (int i = 0; i < operation.operandCount(); i++) {
            System.arraycopy(values.words(operation.operand(i)), 0, words, i * size, size);
        }
        return words;
    }

    private Operand scalar(Operation operation, Op op) {
        Operand[] first = values.words(operation.operand(0));
        int from = operation.operand(0).bitSize();
        int to = operation.bitSize();
        return switch (op) {
            case BCSEL ->
                booleans.choose(operation.operand(0), values.of(operation.operand(1)), values.of(operation.operand(2)));
            case UNPACK_64_2X32_SPLIT_X -> first[0];
            case UNPACK_64_2X32_SPLIT_Y -> first[1];
            case PACK_32_2X16_SPLIT -> emit.pack(first[0], values.of(operation.operand(1)));
            case UNPACK_32_2X16_SPLIT_X -> emit.halves(first[0])[0];
            case UNPACK_32_2X16_SPLIT_Y -> emit.halves(first[0])[1];
            case I2I, U2U -> integers.resize(first[0], from, to, op == Op.I2I);
            case B2I -> booleans.flag(operation.operand(0), Files.scalar(to));
            case B2F -> {
                Operand flag = booleans.flag(operation.operand(0));
                yield emit.convert(Emitter.unsigned(flag.bits()), real(to), flag);
            }
            case F2I -> emit.convert(real(from), signed(to), first[0]);
            case F2U -> emit.convert(real(from), Emitter.unsigned(to), first[0]);
            case I2F -> toFloat(signed(from), operation, first[0]);
            case U2F -> toFloat(Emitter.unsigned(from), operation, first[0]);
            case F2F, F2F_RTNE, F2F_RTZ, F2FMP -> from == to ? first[0] : toFloat(real(from), operation, first[0]);
            default -> op.compareTo(Op.INEG) < 0 ? floats.select(operation).value() : integers.select(operation);
        };
    }

    private Operand toFloat(DataType from, Operation conversion, Operand operand) {
        DataType to = real(conversion.bitSize());
        Rounding mode = selection.shader().floatModes().of(to.bitSize()).rounding();
        boolean truncates = conversion.is(Op.F2F_RTZ) || (!conversion.is(Op.F2F_RTNE) && mode == Rounding.TOWARD_ZERO);
        return truncates
                ? emit.convert(emit.newValue(Files.scalar(to.bitSize())), from, to, operand)
                        .value()
                : emit.convert(from, to, operand);
    }

    static DataType real(int bits) {
        return bits == Short.SIZE ? DataType.F16 : DataType.F32;
    }

    static DataType signed(int bits) {
        return bits == Short.SIZE ? DataType.S16 : DataType.S32;
    }
}
