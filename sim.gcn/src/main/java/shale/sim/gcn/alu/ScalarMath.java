package shale.sim.gcn.alu;

import shale.isa.gcn.Field;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.OperandType;
import shale.sim.gcn.wave.Lanes;

/** The results of scalar arithmetic. A 32-bit source comes zero-extended; a 16-bit immediate is the second source. */
final class ScalarMath {
    private ScalarMath() {}

    /** For a bitwise opcode, its results for the source bits 11, 10, 01 and 00; otherwise -1. */
    static int truthTable(Opcode opcode) {
        return switch (opcode) {
            case S_MOV_B32, S_MOV_B64 -> 0b1100;
            case S_NOT_B32, S_NOT_B64 -> 0b0011;
            case S_AND_B32, S_AND_B64, S_AND_SAVEEXEC_B64 -> 0b1000;
            case S_OR_B32, S_OR_B64, S_OR_SAVEEXEC_B64 -> 0b1110;
            case S_XOR_B32, S_XOR_B64, S_XOR_SAVEEXEC_B64 -> 0b0110;
            case S_ANDN2_B32, S_ANDN2_B64, S_ANDN2_SAVEEXEC_B64, S_ANDN2_WREXEC_B64 -> 0b0100;
            case S_ORN2_B32, S_ORN2_B64, S_ORN2_SAVEEXEC_B64 -> 0b1101;
            case S_NAND_B32, S_NAND_B64, S_NAND_SAVEEXEC_B64 -> 0b0111;
            case S_NOR_B32, S_NOR_B64, S_NOR_SAVEEXEC_B64 -> 0b0001;
            case S_XNOR_B32, S_XNOR_B64, S_XNOR_SAVEEXEC_B64 -> 0b1001;
            case S_ANDN1_SAVEEXEC_B64, S_ANDN1_WREXEC_B64 -> 0b0010;
            case S_ORN1_SAVEEXEC_B64 -> 0b1011;
            default -> -1;
        };
    }

    /** The result, whose bits past the destination's size are of no account; 0 for a comparison. */
    static long result(Opcode opcode, long a, long b, int scc) {
        int x = (int) a;
        int y = (int) b;
        return switch (opcode) {
            case S_ADD_U32, S_ADD_I32, S_ADDK_I32 -> a + b;
            case S_SUB_U32, S_SUB_I32 -> a - b;
            case S_ADDC_U32 -> a + b + scc;
            case S_SUBB_U32 -> a - b - scc;
            case S_LSHL1_ADD_U32, S_LSHL2_ADD_U32, S_LSHL3_ADD_U32, S_LSHL4_ADD_U32 ->
                (a << (opcode.number() - Opcode.S_LSHL1_ADD_U32.number() + 1)) + b;
            case S_MUL_I32, S_MULK_I32 -> a * b;
            case S_MUL_HI_U32 -> a * b >>> 32;
            case S_MUL_HI_I32 -> (long) x * y >> 32;
            case S_MIN_I32 -> Math.min(x, y);
            case S_MAX_I32 -> Math.max(x, y);
            case S_MIN_U32 -> Math.min(a, b);
            case S_MAX_U32 -> Math.max(a, b);
            case S_ABS_I32 -> Math.abs((long) x);
            case S_ABSDIFF_I32 -> Math.abs((long) (int) (a - b));
            case S_CSELECT_B32, S_CSELECT_B64 -> scc != 0 ? a : b;
            case S_MOVK_I32 -> b;
            case S_SEXT_I32_I8 -> (byte) x;
            case S_SEXT_I32_I16 -> (short) x;
            case S_PACK_LL_B32_B16 -> (a & 0xffff) | b << 16;
            case S_PACK_LH_B32_B16 -> (a & 0xffff) | (b & ~0xffff);
            case S_PACK_HH_B32_B16 -> a >>> 16 | (b & ~0xffff);
            default -> opcode.type(Field.DST) == OperandType.NONE ? 0 : bits(opcode, a, b);
        };
    }

    private static long bits(Opcode opcode, long a, long b) {
        int x = (int) a;
        int y = (int) b;
        return switch (opcode) {
            case S_LSHL_B32 -> a << (y & 31);
            case S_LSHL_B64 -> a << y;
            case S_LSHR_B32 -> x >>> y;
            case S_LSHR_B64 -> a >>> y;
            case S_ASHR_I32 -> x >> y;
            case S_ASHR_I64 -> a >> y;
            case S_BFM_B32 -> ((1L << (x & 31)) - 1) << (y & 31);
            case S_BFM_B64 -> ((1L << x) - 1) << y;
            case S_BFE_U32 -> Bits.unsigned(x >>> y, Math.min(y >> 16 & 127, 32));
            case S_BFE_I32 -> Bits.signed(x >> y, y >> 16 & 127);
            case S_BFE_U64 -> Bits.unsigned(a >>> y, y >> 16 & 127);
            case S_BFE_I64 -> Bits.signed(a >> y, y >> 16 & 127);
            case S_WQM_B32, S_WQM_B64 -> Lanes.wholeQuads(a);
            case S_BREV_B32 -> Integer.reverse(x);
            case S_BREV_B64 -> Long.reverse(a);
            case S_BCNT1_I32_B32, S_BCNT1_I32_B64 -> Long.bitCount(a);
            case S_FF0_I32_B32 -> Bits.lowestOne(~x);
            case S_FF0_I32_B64 -> Bits.lowestOne(~a);
            case S_FF1_I32_B32, S_FF1_I32_B64 -> Bits.lowestOne(a);
            case S_FLBIT_I32_B32 -> Bits.leadingZeros(a << 32);
            case S_FLBIT_I32_B64 -> Bits.leadingZeros(a);
            case S_FLBIT_I32 -> Bits.leadingZeros((long) (x ^ x >> 31) << 32);
            case S_FLBIT_I32_I64 -> Bits.leadingZeros(a ^ a >> 63);
            case S_BITSET0_B32 -> b & ~(1L << (x & 31));
            case S_BITSET0_B64 -> b & ~(1L << x);
            case S_BITSET1_B32 -> b | 1L << (x & 31);
            case S_BITSET1_B64 -> b | 1L << x;
            default -> throw new IllegalArgumentException(opcode + " is not scalar arithmetic");
        };
    }

    /** The new scc of an opcode that writes it. */
    static boolean condition(Opcode opcode, long a, long b, int scc, long result) {
        int x = (int) a;
        int y = (int) b;
        return switch (opcode) {
            case S_ADD_U32,
                    S_SUB_U32,
                    S_ADDC_U32,
                    S_SUBB_U32,
                    S_LSHL1_ADD_U32,
                    S_LSHL2_ADD_U32,
                    S_LSHL3_ADD_U32,
                    S_LSHL4_ADD_U32 -> result(opcode, a, b, scc) != result;
            case S_ADD_I32, S_ADDK_I32 -> (long) x + y != (int) result;
            case S_SUB_I32 -> (long) x - y != (int) result;
            case S_CMP_EQ_I32, S_CMP_EQ_U32, S_CMP_EQ_U64, S_CMPK_EQ_I32, S_CMPK_EQ_U32 -> a == b;
            case S_CMP_LG_I32, S_CMP_LG_U32, S_CMP_LG_U64, S_CMPK_LG_I32, S_CMPK_LG_U32 -> a != b;
            case S_CMP_GT_I32, S_CMPK_GT_I32, S_MAX_I32 -> x > y;
            case S_CMP_GE_I32, S_CMPK_GE_I32 -> x >= y;
            case S_CMP_LT_I32, S_CMPK_LT_I32, S_MIN_I32 -> x < y;
            case S_CMP_LE_I32, S_CMPK_LE_I32 -> x <= y;
            case S_CMP_GT_U32, S_CMPK_GT_U32, S_MAX_U32 -> a > b;
            case S_CMP_GE_U32, S_CMPK_GE_U32 -> a >= b;
            case S_CMP_LT_U32, S_CMPK_LT_U32, S_MIN_U32 -> a < b;
            case S_CMP_LE_U32, S_CMPK_LE_U32 -> a <= b;
            case S_BITCMP0_B32 -> (x >> y & 1) == 0;
            case S_BITCMP1_B32 -> (x >> y & 1) != 0;
            case S_BITCMP0_B64 -> (a >> y & 1) == 0;
            case S_BITCMP1_B64 -> (a >> y & 1) != 0;
            default -> result != 0;
        };
    }
}
