package shale.sim.gcn.alu;

import shale.isa.gcn.Opcode;

/**
 * The results of vector integer arithmetic. A source comes sign-extended from its size if the opcode is signed, and
 * zero-extended if not. A sum is exact, so that carries and saturation can be read from it.
 */
final class IntegerMath {
    private IntegerMath() {}

    static long result(Opcode opcode, long a, long b, long c) {
        return switch (opcode) {
            case V_MOV_B32 -> a;
            case V_CNDMASK_B32 -> c != 0 ? b : a;
            case V_ADD_U32, V_ADD_CO_U32, V_ADDC_CO_U32, V_ADD3_U32, V_ADD_I32, V_ADD_U16, V_ADD_I16 -> a + b + c;
            case V_SUB_U32, V_SUB_CO_U32, V_SUBB_CO_U32, V_SUB_I32, V_SUB_U16, V_SUB_I16 -> a - b - c;
            case V_SUBREV_U32, V_SUBREV_CO_U32, V_SUBBREV_CO_U32, V_SUBREV_U16 -> b - a - c;
            case V_MUL_LO_U32,
                    V_MUL_LO_U16,
                    V_MAD_U16,
                    V_MAD_I16,
                    V_MAD_LEGACY_U16,
                    V_MAD_LEGACY_I16,
                    V_MAD_U32_U16,
                    V_MAD_I32_I16,
                    V_MAD_U64_U32,
                    V_MAD_I64_I32 -> a * b + c;
            case V_MUL_HI_U32, V_MUL_HI_I32 -> a * b >> 32;
            case V_MUL_U32_U24, V_MAD_U32_U24 -> Bits.unsigned(a, 24) * Bits.unsigned(b, 24) + c;
            case V_MUL_I32_I24, V_MAD_I32_I24 -> Bits.signed(a, 24) * Bits.signed(b, 24) + c;
            case V_MUL_HI_U32_U24 -> Bits.unsigned(a, 24) * Bits.unsigned(b, 24) >> 32;
            case V_MUL_HI_I32_I24 -> Bits.signed(a, 24) * Bits.signed(b, 24) >> 32;
            case V_MIN_I32, V_MIN_U32, V_MIN_I16, V_MIN_U16 -> Math.min(a, b);
            case V_MAX_I32, V_MAX_U32, V_MAX_I16, V_MAX_U16 -> Math.max(a, b);
            case V_MIN3_I32, V_MIN3_U32, V_MIN3_I16, V_MIN3_U16 -> Math.min(Math.min(a, b), c);
            case V_MAX3_I32, V_MAX3_U32, V_MAX3_I16, V_MAX3_U16 -> Math.max(Math.max(a, b), c);
            case V_MED3_I32, V_MED3_U32, V_MED3_I16, V_MED3_U16 -> Bits.clamp(c, Math.min(a, b), Math.max(a, b));
            case V_SAD_U32 -> Math.abs(a - b) + c;
            case V_XAD_U32 -> (a ^ b) + c;
            case V_LSHL_ADD_U32 -> (a << (b & 31)) + c;
            case V_ADD_LSHL_U32 -> (a + b) << (c & 31);
            case V_LERP_U8 -> averagedBytes(a, b, c);
            case V_CVT_PK_U16_U32 -> Math.min(a, 0xffff) | Math.min(b, 0xffff) << 16;
            case V_CVT_PK_I16_I32 ->
                (Bits.clamp(a, Short.MIN_VALUE, Short.MAX_VALUE) & 0xffff)
                        | Bits.clamp(b, Short.MIN_VALUE, Short.MAX_VALUE) << 16;
            default -> bits(opcode, a, b, c);
        };
    }

    private static long bits(Opcode opcode, long a, long b, long c) {
        return switch (opcode) {
            case V_AND_B32 -> a & b;
            case V_OR_B32, V_OR3_B32 -> a | b | c;
            case V_XOR_B32 -> a ^ b;
            case V_NOT_B32 -> ~a;
            case V_AND_OR_B32 -> (a & b) | c;
            case V_LSHL_OR_B32 -> a << (b & 31) | c;
            case V_LSHLREV_B16 -> b << (a & 15);
            case V_LSHLREV_B32 -> b << (a & 31);
            case V_LSHLREV_B64 -> b << a;
            case V_LSHRREV_B16, V_ASHRREV_I16 -> b >> (a & 15);
            case V_LSHRREV_B32, V_ASHRREV_I32 -> b >> (a & 31);
            case V_LSHRREV_B64 -> b >>> a;
            case V_ASHRREV_I64 -> b >> a;
            case V_BFE_U32 -> Bits.unsigned(a >> (b & 31), (int) c & 31);
            case V_BFE_I32 -> Bits.signed(a >> (b & 31), (int) c & 31);
            case V_BFI_B32 -> (a & b) | (~a & c);
            case V_BFM_B32 -> ((1L << (a & 31)) - 1) << (b & 31);
            case V_ALIGNBIT_B32 -> (a << 32 | b) >> (c & 31);
            case V_ALIGNBYTE_B32 -> (a << 32 | b) >> 8 * (c & 3);
            case V_PERM_B32 -> permutedBytes(a << 32 | b, c);
            case V_BFREV_B32 -> Integer.reverse((int) a);
            case V_FFBH_U32 -> Bits.leadingZeros(a << 32);
            case V_FFBH_I32 -> Bits.leadingZeros((a ^ a >> 63) << 32);
            case V_FFBL_B32 -> Bits.lowestOne(a);
            case V_BCNT_U32_B32 -> Long.bitCount(a) + b;
            // The third source is the lane's number.
            case V_MBCNT_LO_U32_B32 -> Long.bitCount(a & ((1L << c) - 1)) + b;
            case V_MBCNT_HI_U32_B32 -> Long.bitCount(a << 32 & ((1L << c) - 1)) + b;
            default -> throw new IllegalArgumentException(opcode + " is not integer arithmetic");
        };
    }

    /** The second result of an opcode that has one. */
    static boolean carries(Opcode opcode, long a, long b, long c) {
        long result = result(opcode, a, b, c);
        return switch (opcode) {
            case V_MAD_U64_U32 -> Long.compareUnsigned(result, c) < 0;
            // Bit 64 of the exact sum, which is its sign.
            case V_MAD_I64_I32 -> ((a * b ^ c) < 0 ? result : c) < 0;
            default -> result >>> 32 != 0;
        };
    }

    private static long averagedBytes(long a, long b, long rounding) {
        long result = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
            result |= ((a >> shift & 0xff) + (b >> shift & 0xff) + (rounding >> shift & 1)) >> 1 << shift;
        }
        return result;
    }

    /** Selectors 0 to 7 pick a byte, 8 to 11 spread the sign of a 16-bit word, 12 is zero and the rest are ones. */
    private static long permutedBytes(long bytes, long selectors) {
        long result = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
            long selector = selectors >> shift & 0xff;
            long constant = selector == 12 ? 0 : -1;
            long picked = selector < 8
                    ? bytes >> 8 * selector
                    : selector < 12 ? -(bytes >> (16 * (selector - 8) + 15) & 1) : constant;
            result |= (picked & 0xff) << shift;
        }
        return result;
    }
}
