package shale.sim.gcn.alu;

import shale.isa.gcn.Chip;
import shale.isa.gcn.Field;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.OperandType;
import shale.isa.gcn.abi.FloatMode;

/** Wraps {@link FloatMath} in what the hardware does around it: denormals, rounding and output modifiers. */
final class FloatFunction implements LaneFunction {
    private static final int ALL_DENORMALS = FloatMode.DENORMALS_32 | FloatMode.DENORMALS_16_64;
    private static final double[] OUTPUT_FACTORS = {1, 2, 4, 0.5};

    /** Before gfx900, the sine and cosine of more turns than this are those of zero. */
    private static final int TURN_LIMIT = 256;

    private final Opcode opcode;
    private final OperandType[] types;
    private final Precision[] sources = new Precision[3];
    private final Precision result;
    private final boolean floatResult;
    private final int modeSet;
    private final int modeCleared;
    private final double sourceLimit;
    private final double factor;
    private final boolean clamp;

    /** The function of {@code opcode}, which for a packed instruction is the one that it applies to each half. */
    FloatFunction(Opcode opcode, Instruction instruction, Chip chip) {
        this.opcode = opcode;
        types = new OperandType[sources.length];
        for (int source = 0; source < sources.length; source++) {
            types[source] = VectorSource.type(opcode, instruction, source);
            sources[source] = Precision.of(types[source]);
        }
        result = Precision.of(opcode.type(Field.DST));
        floatResult = opcode.type(Field.DST).isFloat();
        modeSet = (chip == Chip.GFX803 && onlySelects(opcode)) || opcode.name().startsWith("V_DIV_SCALE")
                ? ALL_DENORMALS
                : 0;
        modeCleared = alwaysFlushes(opcode) ? ALL_DENORMALS : 0;
        sourceLimit =
                chip == Chip.GFX803 && opcode.name().matches("V_(SIN|COS).*") ? TURN_LIMIT : Double.POSITIVE_INFINITY;
        factor = OUTPUT_FACTORS[instruction.get(Field.OUTPUT_MODIFIER)];
        clamp = instruction.has(Field.CLAMP);
    }

    /** Before gfx900, these pass denormals through whatever the mode. */
    private static boolean onlySelects(Opcode opcode) {
        return opcode.name().startsWith("V_MIN") || opcode.name().startsWith("V_MAX") || opcode == Opcode.V_MED3_F32;
    }

    private static boolean alwaysFlushes(Opcode opcode) {
        return switch (opcode) {
            case V_RCP_F32, V_RCP_IFLAG_F32, V_RSQ_F32, V_SQRT_F32, V_EXP_F32, V_LOG_F32 -> true;
            default -> opcode.name().startsWith("V_MAD") || opcode.name().startsWith("V_MAC");
        };
    }

    @Override
    public long apply(long a, long b, long c, int waveMode) {
        int mode = (waveMode | modeSet) & ~modeCleared;
        boolean towardZero = result.roundsTowardZero(mode);
        double first = source(0, a, mode);
        double value = FloatMath.result(
                opcode,
                Math.abs(first) > sourceLimit ? 0 * first : first,
                source(1, b, mode),
                source(2, c, mode),
                towardZero);
        if (!floatResult) {
            return (long) value;
        }
        value = result.round(value, towardZero);
        if (factor != 1 && !result.keepsResultDenormals(waveMode)) {
            // An output modifier also turns -0 into +0.
            value = result.flush(result.round(value * factor, towardZero)) + 0.0;
        }
        if (clamp) {
            value = value > 0 ? Math.min(value, 1) : 0;
        }
        return result.bits(result.keepsResultDenormals(mode) ? value : result.flush(value));
    }

    private double source(int index, long bits, int mode) {
        if (!types[index].isFloat()) {
            return types[index] == OperandType.B16 ? (short) bits : (int) bits;
        }
        double value = sources[index].value(bits);
        return sources[index].keepsSourceDenormals(mode) ? value : sources[index].flush(value);
    }
}
