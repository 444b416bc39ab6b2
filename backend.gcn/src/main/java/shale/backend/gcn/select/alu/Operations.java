package shale.backend.gcn.select.alu;

import shale.backend.common.mir.Operand;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Selection;
import shale.backend.gcn.select.emit.Values;
import shale.ir.api.Operation;
import shale.ir.api.opcode.Op;
import shale.ir.api.type.BaseType;

/** Hands each operation to the part that selects it, and offers arithmetic to the rest of selection. */
public final class Operations {
    private final Selection selection;
    private final Emitter emit;
    private final Values values;
    private final Integers integers;
    private final WideIntegers wide;
    private final IntegerFusion fusion;
    private final FloatArithmetic floats;
    private final Conversions conversions;
    private final Booleans booleans;
    private final Packing packing;
    private final Roundings roundings;

    public Operations(Selection selection) {
        this.selection = selection;
        emit = selection.emit();
        values = selection.values();
        integers = new Integers(selection);
        wide = new WideIntegers(emit, integers);
        fusion = new IntegerFusion(selection, integers);
        FloatResults results = new FloatResults(selection);
        floats = new FloatArithmetic(selection, results, integers);
        conversions = new Conversions(selection, results);
        booleans = new Booleans(selection);
        packing = new Packing(selection, integers);
        roundings = new Roundings(selection);
    }

    public Integers integers() {
        return integers;
    }

    public Booleans booleans() {
        return booleans;
    }

    /** An operation on two numbers of one size. */
    public Operand binary(Op op, int size, Operand a, Operand b) {
        if (op.result().base() != BaseType.FLOAT) {
            return size == Long.SIZE ? wide.binary(op, a, b) : integers.binary(op, size, a, b);
        }
        boolean changed = roundings.prepare(op, size);
        Operand result = op == Op.FSUB
                ? emit.vector(
                        FloatOpcodes.of(Op.FADD, size), a, selection.signs().negate(b, size))
                : emit.vector(FloatOpcodes.of(op, size), a, b);
        if (changed) {
            roundings.restore(size);
        }
        return result;
    }

    /** Selects an operation that {@link NativeOperations} accepts, unless its operand's instruction has done it. */
    public void select(Operation operation) {
        if (values.isDefined(operation)) {
            return;
        }
        if (!(operation.opcode() instanceof Op op)
                || !NativeOperations.accepts(op, operation.operandSize(), operation.bitSize())
                || (op.isPerComponent() && operation.width() > 1)) {
            throw operation.error(emit.chip().targetName() + " has no instruction for this "
                    + operation.opcode().mnemonic() + ", and no pass has lowered it");
        }
        boolean changed = roundings.prepare(op, operation.bitSize());
        dispatch(op, operation);
        if (changed) {
            roundings.restore(operation.bitSize());
        }
    }

    private void dispatch(Op op, Operation operation) {

        switch (op) {
            case VEC -> values.define(operation, values.operands(operation));
            case BCSEL, FLT, FGE, FEQ, FNE, ILT, IGE, ULT, UGE, IEQ, INE, B2F, B2I, B2B, F2B, I2B ->
                booleans.select(op, operation);
            case F2F, F2F_RTNE, F2F_RTZ, F2FMP, F2I, F2U, I2F, U2F, I2I, U2U -> conversions.select(op, operation);

            case INOT, IAND, IOR, IXOR -> logic(op, operation);
            default -> {
                if (op.operand(0).base() == BaseType.FLOAT) {
                    floats.select(op, operation);
                } else {
                    values.define(operation, integer(op, operation));
                }
            }
        }
    }

    private void logic(Op op, Operation operation) {
        Operand mask = booleans.logic(op, operation);
        if (mask != null) {
            booleans.define(operation, mask);
        } else {
            values.define(operation, integer(op, operation));
        }
    }

    private Operand integer(Op op, Operation operation) {
        Operand a = values.of(operation.operand(0));
        return switch (op) {
            case PACK_64_2X32_SPLIT -> emit.join(a, values.of(operation.operand(1)));
            case UNPACK_64_2X32_SPLIT_X -> emit.words(a)[0];
            case UNPACK_64_2X32_SPLIT_Y -> emit.words(a)[1];
            case PACK_32_2X16_SPLIT -> packing.pack(operation);
            case UNPACK_32_2X16_SPLIT_X -> a;
            case UNPACK_32_2X16_SPLIT_Y -> selection.fields().extract(a, Short.SIZE, Short.SIZE, false);
            case IMAD24 -> fusion.multiplyAdd(operation);
            default -> arithmetic(op, operation, a);
        };
    }

    private Operand arithmetic(Op op, Operation operation, Operand a) {
        int size = operation.operandSize();
        if (operation.operandCount() == 1) {
            return size == Long.SIZE ? wide.unary(op, a) : integers.unary(op, size, a);
        }
        Operand b = values.of(operation.operand(1));
        if (operation.operandCount() == 3) {
            return integers.ternary(op, a, b, values.of(operation.operand(2)));
        }
        if (size == Long.SIZE) {
            return wide.binary(op, a, b);
        }
        if (op == Op.IMUL || op == Op.AMUL || op == Op.IMUL24 || op == Op.UMUL24) {
            return fusion.multiply(operation);
        }
        Operand fused = fusion.fuse(op, operation);
        return fused != null ? fused : integers.binary(op, size, a, b);
    }
}
