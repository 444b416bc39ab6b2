package shale.backend.spirv;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shale.ir.api.opcode.Floats;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.Opcode;
import shale.ir.api.type.BaseType;
import shale.isa.spirv.Capability;
import shale.isa.spirv.Enumerants;
import shale.isa.spirv.GlslStd;
import shale.isa.spirv.Spv;

/** Writes the IR's opcodes. Integer results are unsigned, since opcodes, not types, carry the signedness. */
final class Operations {
    private static final Map<Op, Spv> CORE = core(false);
    private static final Map<Op, Spv> LOGICAL = core(true);
    private static final Map<Op, GlslStd> EXTENDED = extended();

    private static final Set<Op> COMPOSED = EnumSet.of(
            Op.VEC,
            Op.FSAT,
            Op.FRCP,
            Op.AMUL,
            Op.B2F,
            Op.B2I,
            Op.B2B,
            Op.F2B,
            Op.I2B,
            Op.F2FMP,
            Op.IMUL_HIGH,
            Op.UMUL_HIGH,
            Op.UADD_CARRY,
            Op.USUB_BORROW,
            Op.FREXP_SIG,
            Op.FREXP_EXP,
            Op.BALL_FEQUAL,
            Op.BALL_IEQUAL,
            Op.BANY_FNEQUAL,
            Op.BANY_INEQUAL,
            Op.CUBE_FACE_INDEX,
            Op.CUBE_FACE_COORD,
            Op.PACK_64_2X32_SPLIT,
            Op.PACK_32_2X16_SPLIT,
            Op.UNPACK_64_2X32_SPLIT_X,
            Op.UNPACK_64_2X32_SPLIT_Y,
            Op.UNPACK_32_2X16_SPLIT_X,
            Op.UNPACK_32_2X16_SPLIT_Y);

    /** Vulkan has these for 32-bit integers alone. */
    private static final Set<Op> WORD_ONLY = EnumSet.of(
            Op.BIT_COUNT,
            Op.BITFIELD_REVERSE,
            Op.BITFIELD_INSERT,
            Op.IBITFIELD_EXTRACT,
            Op.UBITFIELD_EXTRACT,
            Op.FIND_LSB,
            Op.IFIND_MSB,
            Op.UFIND_MSB);

    private final Code code;

    Operations(Code code) {
        this.code = code;
    }

    private static Map<Op, Spv> core(boolean logical) {
        Map<Op, Spv> table = new EnumMap<>(Op.class);
        for (Spv opcode : Spv.values()) {
            if (opcode.op() != null && !opcode.isReduction() && opcode.isLogical() == logical) {
                table.put(opcode.op(), opcode);
            }
        }
        if (logical) {
            table.put(Op.INE, Spv.LogicalNotEqual);
        }
        return table;
    }

    private static Map<Op, GlslStd> extended() {
        Map<Op, GlslStd> table = new EnumMap<>(Op.class);
        for (GlslStd instruction : GlslStd.values()) {
            if (instruction.op() != null) {
                table.put(instruction.op(), instruction);
            }
        }
        return table;
    }

    /** Leaves out Intel's extension, so that no rule introduces it; it is written only where the source asks for it. */
    static boolean isNative(Opcode opcode, int operandSize) {
        return isWritten(opcode, operandSize) && !isIntel(CORE.get(opcode));
    }

    private static boolean isWritten(Opcode opcode, int operandSize) {
        return (CORE.containsKey(opcode) || EXTENDED.containsKey(opcode) || COMPOSED.contains(opcode))
                && (operandSize == 32 || !WORD_ONLY.contains(opcode));
    }

    private static boolean isIntel(@Nullable Spv opcode) {
        return opcode != null && opcode.number() >= Spv.UCountLeadingZerosINTEL.number();
    }

    Typed emit(Opcode opcode, int bitSize, Typed... operands) {
        Typed a = operands[0];
        int operandSize = operands[opcode.sizingOperand()].bitSize();
        if (!isWritten(opcode, operandSize)) {
            throw new Unsupported("'" + opcode + "' at " + operandSize + " bits");
        }
        Op op = (Op) opcode;
        if (op != Op.F2F && op != Op.I2I && op != Op.U2U && a.bits() == null) {
            code.constants.requireArithmetic(a.base(), a.bitSize());
        }
        return switch (op) {
            case VEC -> code.vector(Code.commonBase(operands), operands);
            case BCSEL -> code.select(a, Code.commonBase(operands[1], operands[2]), operands[1], operands[2]);
            case FSAT ->
                code.emit(
                        GlslStd.NClamp,
                        BaseType.FLOAT,
                        bitSize,
                        a.width(),
                        real(a),
                        real(a.filledWith(0)),
                        real(one(a)));
            case FRCP -> direct(Op.FDIV, bitSize, one(a), a);
            case AMUL -> direct(Op.IMUL, bitSize, operands);
            case F2FMP -> direct(Op.F2F, bitSize, a);
            case F2F, I2I, U2U -> bitSize == operandSize ? a : direct(op, bitSize, a);
            case B2F, B2I -> {
                Typed shape = new Typed(0, BaseType.UINT, bitSize, a.width());
                yield code.select(
                        a,
                        op == Op.B2F ? BaseType.FLOAT : BaseType.UINT,
                        op == Op.B2F ? one(shape) : shape.filledWith(1),
                        shape.filledWith(0));
            }
            case B2B -> code.sized(new Typed(code.as(BaseType.BOOL, a), BaseType.BOOL, 1, a.width()), bitSize);
            case F2B, I2B -> direct(op == Op.F2B ? Op.FNE : Op.INE, bitSize, a, a.filledWith(0));
            case UADD_CARRY -> emit(Op.B2I, bitSize, direct(Op.ULT, 1, direct(Op.IADD, bitSize, operands), a));
            case USUB_BORROW -> emit(Op.B2I, bitSize, direct(Op.ULT, 1, operands));
            case ISHL, ISHR, USHR -> direct(op, bitSize, a, shiftCount(operands[1], bitSize));
            case BITFIELD_INSERT, IBITFIELD_EXTRACT, UBITFIELD_EXTRACT ->
                eachComponent(scalars -> direct(op, bitSize, scalars), operands);
            case IMUL_HIGH, UMUL_HIGH -> highProduct(op, a, operands[1]);
            case FREXP_SIG, FREXP_EXP -> split(a, op == Op.FREXP_SIG);
            case BALL_FEQUAL, BALL_IEQUAL -> reduce(Spv.All, op == Op.BALL_FEQUAL ? Op.FEQ : Op.IEQ, bitSize, operands);
            case BANY_FNEQUAL, BANY_INEQUAL ->
                reduce(Spv.Any, op == Op.BANY_FNEQUAL ? Op.FNE : Op.INE, bitSize, operands);
            case CUBE_FACE_INDEX, CUBE_FACE_COORD -> cubeFace(op.result().width(), a);
            case PACK_64_2X32_SPLIT, PACK_32_2X16_SPLIT ->
                eachComponent(
                        halves -> code.emit(
                                Spv.Bitcast,
                                BaseType.UINT,
                                bitSize,
                                1,
                                code.vector(Code.commonBase(halves), halves).id()),
                        operands);
            case UNPACK_64_2X32_SPLIT_X, UNPACK_32_2X16_SPLIT_X -> eachComponent(whole -> half(whole[0], 0), a);
            case UNPACK_64_2X32_SPLIT_Y, UNPACK_32_2X16_SPLIT_Y -> eachComponent(whole -> half(whole[0], 1), a);
            default -> direct(op, bitSize, operands);
        };
    }

    private Typed direct(Op op, int bitSize, Typed... operands) {
        boolean logical = operands[0].bitSize() == 1;
        int[] ids = new int[operands.length];
        for (int i = 0; i < ids.length; i++) {
            BaseType base =
                    logical ? BaseType.BOOL : op.operand(i).base() == BaseType.FLOAT ? BaseType.FLOAT : BaseType.UINT;
            ids[i] = op == Op.I2I || op == Op.U2U ? code.asInteger(operands[i]) : code.as(base, operands[i]);
        }
        boolean compares = logical || op.result().base() == BaseType.BOOL;
        BaseType base =
                compares ? BaseType.BOOL : op.result().base() == BaseType.FLOAT ? BaseType.FLOAT : BaseType.UINT;
        int width = op.isPerComponent() ? operands[0].width() : 1;
        Spv opcode = (logical ? LOGICAL : CORE).get(op);
        if (opcode == null) {
            return code.emit(Objects.requireNonNull(EXTENDED.get(op)), base, bitSize, width, ids);
        }
        if (isIntel(opcode)) {
            code.module.require(Capability.IntegerFunctions2INTEL);
        }
        return compares
                ? code.sized(code.emit(opcode, base, 1, width, ids), bitSize)
                : code.emit(opcode, base, bitSize, width, ids);
    }

    private int real(Typed value) {
        return code.as(BaseType.FLOAT, value);
    }

    private static Typed one(Typed shape) {
        return shape.filledWith(Floats.bits(1, shape.bitSize()));
    }

    /** SPIR-V leaves a shift by the size or more undefined, where the IR wraps the count. */
    private Typed shiftCount(Typed count, int bitSize) {
        long[] bits = count.bits();
        return bits == null
                ? direct(Op.IAND, 32, count, count.filledWith(bitSize - 1L))
                : Typed.constant(
                        32,
                        Arrays.stream(bits).map(each -> each & (bitSize - 1)).toArray());
    }

    private Typed eachComponent(Function<Typed[], Typed> scalar, Typed... operands) {
        Typed[] results = new Typed[operands[0].width()];
        Arrays.setAll(
                results,
                i -> scalar.apply(Stream.of(operands)
                        .map(operand -> code.component(operand, i))
                        .toArray(Typed[]::new)));
        return code.vector(results[0].base(), results);
    }

    private Typed half(Typed whole, int index) {
        return code.component(
                code.emit(Spv.Bitcast, BaseType.UINT, whole.bitSize() / 2, 2, code.as(whole.base(), whole)), index);
    }

    private Typed highProduct(Op op, Typed a, Typed b) {
        int type = code.constants.type(BaseType.UINT, a.bitSize(), a.width());
        int pair = code.raw(
                op == Op.IMUL_HIGH ? Spv.SMulExtended : Spv.UMulExtended,
                code.constants.declareType(Spv.TypeStruct, type, type),
                code.as(BaseType.UINT, a),
                code.as(BaseType.UINT, b));
        return code.emit(Spv.CompositeExtract, BaseType.UINT, a.bitSize(), a.width(), pair, 1);
    }

    private Typed split(Typed value, boolean significand) {
        Constants constants = code.constants;
        int type = constants.declareType(
                Spv.TypeStruct,
                constants.type(BaseType.FLOAT, value.bitSize(), value.width()),
                constants.type(BaseType.INT, 32, value.width()));
        int pair = code.raw(
                Spv.ExtInst, type, code.module.instructionSet(GlslStd.SET), GlslStd.FrexpStruct.number(), real(value));
        return significand
                ? code.emit(Spv.CompositeExtract, BaseType.FLOAT, value.bitSize(), value.width(), pair, 0)
                : code.emit(Spv.CompositeExtract, BaseType.INT, 32, value.width(), pair, 1);
    }

    private Typed reduce(Spv opcode, Op comparison, int bitSize, Typed[] operands) {
        Typed each = direct(comparison, 1, operands);
        return code.sized(each.width() == 1 ? each : code.emit(opcode, BaseType.BOOL, 1, 1, each.id()), bitSize);
    }

    /** In AMD's set, the index is instruction 1 and the coordinates are 2: the same as their widths. */
    private Typed cubeFace(int width, Typed direction) {
        code.module.require(Enumerants.AMD_GCN_SET);
        return code.emit(
                Spv.ExtInst,
                BaseType.FLOAT,
                32,
                width,
                code.module.instructionSet(Enumerants.AMD_GCN_SET),
                width,
                real(direction));
    }
}
