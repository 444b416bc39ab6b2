package shale.ir.api.opcode;

import static shale.ir.api.opcode.OperandType.ANY_WIDTH;
import static shale.ir.api.opcode.OperandType.BITS;
import static shale.ir.api.opcode.OperandType.BOOL;
import static shale.ir.api.opcode.OperandType.FLOAT;
import static shale.ir.api.opcode.OperandType.FLOAT32;
import static shale.ir.api.opcode.OperandType.INT;
import static shale.ir.api.opcode.OperandType.INT32;
import static shale.ir.api.opcode.OperandType.UINT;
import static shale.ir.api.opcode.OperandType.UINT16;
import static shale.ir.api.opcode.OperandType.UINT32;
import static shale.ir.api.opcode.OperandType.UINT64;
import static shale.ir.api.opcode.Property.ASSOCIATIVE;
import static shale.ir.api.opcode.Property.COMMUTATIVE;
import static shale.ir.api.opcode.Property.IDEMPOTENT;
import static shale.ir.api.opcode.Semantics.binary;
import static shale.ir.api.opcode.Semantics.comparison;
import static shale.ir.api.opcode.Semantics.horizontal;
import static shale.ir.api.opcode.Semantics.ternary;
import static shale.ir.api.opcode.Semantics.unary;

import java.util.List;
import java.util.Locale;

/**
 * The built-in opcodes. Folding, the interpreter, the validator, the rule checker and the reference page all read this
 * table. In the evaluations, {@code m} is the {@link Arithmetic} and {@code a} to {@code d} are the operands.
 */
public enum Op implements Opcode {
    VEC(
            "A vector of its 2, 3, 4, 8 or 16 operands.",
            horizontal(List.of(BITS.wide(1)), BITS.wide(ANY_WIDTH), Horizontals::gather)),
    BCSEL(
            "`b` if `a` is true, otherwise `c`.",
            Semantics.of(List.of(BOOL.free(), BITS, BITS), BITS, (m, a, b, c, d) -> a != 0 ? b : c)),

    FNEG("Flips the sign.", unary(FLOAT, (m, a) -> a ^ m.signBit())),
    FABS("Clears the sign.", unary(FLOAT, (m, a) -> a & ~m.signBit())),
    FSAT("Clamps to [+0, 1]. A NaN gives 0.", unary(FLOAT, (m, a) -> m.minimum(m.maximum(a, 0), m.round(1)))),
    FSIGN(
            "-1, 1, or a zero of either sign.",
            unary(FLOAT, (m, a) -> m.round(Math.signum(m.real(a))))
                    .undefined("for a NaN", (m, a, b, c, d) -> !Double.isNaN(m.real(a)))),
    FFLOOR("Rounds down to a whole number.", unary(FLOAT, (m, a) -> m.round(Math.floor(m.real(a))))),
    FCEIL("Rounds up to a whole number.", unary(FLOAT, (m, a) -> m.round(Math.ceil(m.real(a))))),
    FTRUNC("Rounds toward zero to a whole number.", unary(FLOAT, (m, a) -> m.round(Arithmetic.truncated(m.real(a))))),
    FROUND_EVEN(
            "Rounds to the nearest whole number, ties to even.", unary(FLOAT, (m, a) -> m.round(Math.rint(m.real(a))))),
    FFRACT(
            "`a - floor(a)`.",
            unary(FLOAT, (m, a) -> m.subtract(a, m.round(Math.floor(m.real(a)))))
                    .withinUlps(1)),
    FADD("`a + b`.", binary(FLOAT, Arithmetic::add).is(COMMUTATIVE)),
    FSUB("`a - b`.", binary(FLOAT, Arithmetic::subtract)),
    FMUL("`a * b`.", binary(FLOAT, Arithmetic::multiply).is(COMMUTATIVE)),
    FFMA(
            "`a * b + c`, rounded once. Unless it is exact, the product may be rounded too.",
            ternary(FLOAT, Arithmetic::fusedMultiplyAdd).is(COMMUTATIVE)),
    FLRP(
            "`a * (1 - c) + b * c`, each step rounded.",
            ternary(FLOAT, (m, a, b, c) -> m.add(m.multiply(a, m.subtract(m.round(1), c)), m.multiply(b, c)))),
    FMIN(
            "The lesser. A NaN loses to a number, and -0 is below +0.",
            binary(FLOAT, Arithmetic::minimum).is(COMMUTATIVE, ASSOCIATIVE, IDEMPOTENT)),
    FMAX(
            "The greater, in the order of `fmin`.",
            binary(FLOAT, Arithmetic::maximum).is(COMMUTATIVE, ASSOCIATIVE, IDEMPOTENT)),
    FMIN3(
            "`fmin` of three.",
            ternary(FLOAT, (m, a, b, c) -> m.minimum(m.minimum(a, b), c)).is(COMMUTATIVE)),
    FMAX3(
            "`fmax` of three.",
            ternary(FLOAT, (m, a, b, c) -> m.maximum(m.maximum(a, b), c)).is(COMMUTATIVE)),
    FMED3(
            "`fmax(fmin(a, b), fmin(fmax(a, b), c))`: the middle of three.",
            ternary(FLOAT, (m, a, b, c) -> m.maximum(m.minimum(a, b), m.minimum(m.maximum(a, b), c)))
                    .is(COMMUTATIVE)
                    .undefined("if an operand is a NaN", Domains::allNumbers)),
    FDOT(
            "The dot product, summed from the first component on, each step rounded.",
            horizontal(List.of(FLOAT.wide(ANY_WIDTH), FLOAT.wide(ANY_WIDTH)), FLOAT.wide(1), Horizontals::dot)
                    .is(COMMUTATIVE)),
    FDPH(
            "`fdot(a, b.xyz) + b.w`.",
            horizontal(List.of(FLOAT.wide(3), FLOAT.wide(4)), FLOAT.wide(1), Horizontals::homogeneousDot)),
    LDEXP("`a * 2^b`.", binary(FLOAT, INT32, FLOAT, Arithmetic::scale)),
    FREXP_SIG(
            "The significand, with a magnitude in [0.5, 1), or a zero.",
            unary(FLOAT, (m, a) -> m.round(Math.scalb(m.real(a), -m.exponent(a))))
                    .undefined("unless `a` is finite", Domains::finite)),
    FREXP_EXP(
            "The exponent that goes with `frexp_sig`.",
            unary(FLOAT, INT32, Arithmetic::exponent).undefined("unless `a` is finite", Domains::finite)),

    FDIV(
            "`a / b`.",
            binary(FLOAT, (m, a, b) -> m.round(m.real(a) / m.real(b)))
                    .withinUlps(3)
                    .undefined("if `b` or `1 / b` is a denormal", (m, a, b, c, d) -> Domains.invertible(m, b))),
    FRCP("`1 / a`.", unary(FLOAT, (m, a) -> m.round(1 / m.real(a))).withinUlps(2)),
    FSQRT(
            "The square root.",
            unary(FLOAT, (m, a) -> m.round(Math.sqrt(m.real(a)))).withinUlps(2)),
    FRSQ(
            "`1 / sqrt(a)`.",
            unary(FLOAT, (m, a) -> m.round(1 / Math.sqrt(m.real(a)))).withinUlps(2)),
    FEXP2(
            "`2^a`.",
            unary(FLOAT, (m, a) -> m.round(StrictMath.pow(2, m.real(a))))
                    .within("3 + 2 abs(a) ULP", (m, r, a, b) -> (3 + 2 * Math.abs(a)) * m.ulp(r))),
    FLOG2(
            "The base-2 logarithm.",
            unary(FLOAT, (m, a) -> m.round(Domains.log2(m.real(a))))
                    .within("4 ULP of the result or of 1", (m, r, a, b) -> 4 * m.ulp(Math.max(1, Math.abs(r))))),
    FPOW(
            "`a^b`.",
            binary(FLOAT, (m, a, b) -> m.round(StrictMath.pow(m.real(a), m.real(b))))
                    .within("that of `fexp2(b * flog2(a))`", Domains::powerError)
                    .undefined(
                            "if `a` is negative, if `a` is zero and `b` is not positive, or unless both are finite",
                            Domains::power)),
    FSIN(
            "The sine, in radians.",
            unary(FLOAT, (m, a) -> m.round(StrictMath.sin(m.real(a))))
                    .within("2^-11 (2^-7 at 16 bits), times abs(a) / pi beyond pi", Domains::waveError)),
    FCOS(
            "The cosine, in radians.",
            unary(FLOAT, (m, a) -> m.round(StrictMath.cos(m.real(a)))).within("as for `fsin`", Domains::waveError)),
    CUBE_FACE_INDEX(
            "The cube map face that a direction selects: +x, -x, +y, -y, +z, -z as 0 to 5.",
            horizontal(List.of(FLOAT32.wide(3)), FLOAT32.wide(1), Horizontals::cubeFaceIndex)),
    CUBE_FACE_COORD(
            "The coordinates in [0, 1] on that face, for a direction with a length from 2^-125 to 2^125.",
            horizontal(List.of(FLOAT32.wide(3)), FLOAT32.wide(2), Horizontals::cubeFaceCoordinates)
                    .within("4 ULP of 1", (m, r, a, b) -> 4 * m.ulp(1))),

    INEG("`-a`.", unary(INT, (m, a) -> -a)),
    IABS("The absolute value. The most negative number gives itself.", unary(INT, (m, a) -> Math.abs(m.signed(a)))),
    ISIGN("-1, 0 or 1.", unary(INT, (m, a) -> Long.signum(m.signed(a)))),
    IADD("`a + b`, wrapping.", binary(INT, (m, a, b) -> a + b).is(COMMUTATIVE, ASSOCIATIVE)),
    ISUB("`a - b`, wrapping.", binary(INT, (m, a, b) -> a - b)),
    IADD_SAT(
            "`a + b`, clamped to the signed range.",
            binary(INT, (m, a, b) -> m.saturate(a + b, ~(a ^ b) & (a ^ (a + b)), a))
                    .is(COMMUTATIVE)),
    ISUB_SAT(
            "`a - b`, clamped to the signed range.",
            binary(INT, (m, a, b) -> m.saturate(a - b, (a ^ b) & (a ^ (a - b)), a))),
    UADD_SAT(
            "`a + b`, clamped to the unsigned range.",
            binary(UINT, (m, a, b) -> m.carries(a, b) ? -1 : a + b).is(COMMUTATIVE, ASSOCIATIVE)),
    USUB_SAT("`a - b`, or 0 if `b` is greater.", binary(UINT, (m, a, b) -> m.below(a, b) ? 0 : a - b)),
    UADD_CARRY(
            "1 if `a + b` wraps, otherwise 0.",
            binary(UINT, (m, a, b) -> m.carries(a, b) ? 1 : 0).is(COMMUTATIVE)),
    USUB_BORROW("1 if `a - b` wraps, otherwise 0.", binary(UINT, (m, a, b) -> m.below(a, b) ? 1 : 0)),
    UABS_ISUB(
            "The unsigned distance between two signed numbers.",
            binary(INT, INT, UINT, (m, a, b) -> m.signed(a) < m.signed(b) ? b - a : a - b)
                    .is(COMMUTATIVE)),
    UABS_USUB(
            "The distance between two unsigned numbers.",
            binary(UINT, (m, a, b) -> m.below(a, b) ? b - a : a - b).is(COMMUTATIVE)),
    IMIN("The lesser, signed.", binary(INT, Arithmetic::signedMinimum).is(COMMUTATIVE, ASSOCIATIVE, IDEMPOTENT)),
    IMAX("The greater, signed.", binary(INT, Arithmetic::signedMaximum).is(COMMUTATIVE, ASSOCIATIVE, IDEMPOTENT)),
    UMIN("The lesser, unsigned.", binary(UINT, Arithmetic::unsignedMinimum).is(COMMUTATIVE, ASSOCIATIVE, IDEMPOTENT)),
    UMAX("The greater, unsigned.", binary(UINT, Arithmetic::unsignedMaximum).is(COMMUTATIVE, ASSOCIATIVE, IDEMPOTENT)),
    IMIN3(
            "`imin` of three.",
            ternary(INT, (m, a, b, c) -> m.signedMinimum(m.signedMinimum(a, b), c))
                    .is(COMMUTATIVE)),
    IMAX3(
            "`imax` of three.",
            ternary(INT, (m, a, b, c) -> m.signedMaximum(m.signedMaximum(a, b), c))
                    .is(COMMUTATIVE)),
    IMED3(
            "The middle of three, signed.",
            ternary(
                            INT,
                            (m, a, b, c) ->
                                    m.signedMaximum(m.signedMinimum(a, b), m.signedMinimum(m.signedMaximum(a, b), c)))
                    .is(COMMUTATIVE)),
    UMIN3(
            "`umin` of three.",
            ternary(UINT, (m, a, b, c) -> m.unsignedMinimum(m.unsignedMinimum(a, b), c))
                    .is(COMMUTATIVE)),
    UMAX3(
            "`umax` of three.",
            ternary(UINT, (m, a, b, c) -> m.unsignedMaximum(m.unsignedMaximum(a, b), c))
                    .is(COMMUTATIVE)),
    UMED3(
            "The middle of three, unsigned.",
            ternary(
                            UINT,
                            (m, a, b, c) -> m.unsignedMaximum(
                                    m.unsignedMinimum(a, b), m.unsignedMinimum(m.unsignedMaximum(a, b), c)))
                    .is(COMMUTATIVE)),

    IMUL("The low half of the product.", binary(INT, (m, a, b) -> a * b).is(COMMUTATIVE, ASSOCIATIVE)),
    IMUL_HIGH(
            "The high half of the signed product.",
            binary(INT, Arithmetic::signedHighProduct).is(COMMUTATIVE)),
    UMUL_HIGH(
            "The high half of the unsigned product.",
            binary(UINT, Arithmetic::unsignedHighProduct).is(COMMUTATIVE)),
    UMUL_LOW(
            "The product of the operands' low halves.",
            binary(UINT, (m, a, b) -> Bits.truncate(a, m.size() / 2) * Bits.truncate(b, m.size() / 2))
                    .is(COMMUTATIVE)),
    IMUL_32X16("`a` times the sign-extended low 16 bits of `b`.", binary(INT32, (m, a, b) -> a * (short) b)),
    UMUL_32X16("`a` times the low 16 bits of `b`.", binary(UINT32, (m, a, b) -> a * (b & 0xffff))),
    AMUL(
            "`imul` for an address: undefined where the product overflows the size of the variable addressed.",
            binary(INT, (m, a, b) -> a * b).is(COMMUTATIVE, ASSOCIATIVE)),
    IMUL24(
            "The product of the operands' sign-extended low 24 bits.",
            binary(INT32, (m, a, b) -> Bits.signed(a, 24) * Bits.signed(b, 24)).is(COMMUTATIVE)),
    IMAD24(
            "`imul24(a, b) + c`.",
            ternary(INT32, (m, a, b, c) -> Bits.signed(a, 24) * Bits.signed(b, 24) + c)
                    .is(COMMUTATIVE)),
    UMUL24(
            "The product of the operands' low 24 bits.",
            binary(UINT32, (m, a, b) -> (a & 0xffffff) * (b & 0xffffff)).is(COMMUTATIVE)),
    IMADSH_MIX16(
            "`(low16(a) * high16(b) << 16) + c`.",
            ternary(INT32, (m, a, b, c) -> ((a & 0xffff) * (b >>> 16) << 16) + c)),
    IDIV(
            "The signed quotient, rounded toward zero.",
            binary(INT, (m, a, b) -> b == 0 ? 0 : m.signed(a) / m.signed(b))
                    .undefined("if `b` is 0", Domains::divisor)),
    UDIV(
            "The unsigned quotient.",
            binary(UINT, (m, a, b) -> b == 0 ? 0 : Long.divideUnsigned(a, b))
                    .undefined("if `b` is 0", Domains::divisor)),
    IREM(
            "The remainder with the sign of `a`.",
            binary(INT, (m, a, b) -> b == 0 ? 0 : m.signed(a) % m.signed(b))
                    .undefined("if `b` is 0", Domains::divisor)),
    IMOD(
            "The remainder with the sign of `b`.",
            binary(INT, (m, a, b) -> b == 0 ? 0 : Math.floorMod(m.signed(a), m.signed(b)))
                    .undefined("if `b` is 0", Domains::divisor)),
    UMOD(
            "The unsigned remainder.",
            binary(UINT, (m, a, b) -> b == 0 ? 0 : Long.remainderUnsigned(a, b))
                    .undefined("if `b` is 0", Domains::divisor)),

    INOT("Flips every bit; on a boolean, the negation.", unary(BITS, (m, a) -> ~a)),
    IAND("Bitwise and.", binary(BITS, (m, a, b) -> a & b).is(COMMUTATIVE, ASSOCIATIVE, IDEMPOTENT)),
    IOR("Bitwise or.", binary(BITS, (m, a, b) -> a | b).is(COMMUTATIVE, ASSOCIATIVE, IDEMPOTENT)),
    IXOR("Bitwise exclusive or.", binary(BITS, (m, a, b) -> a ^ b).is(COMMUTATIVE, ASSOCIATIVE)),
    ISHL("Shifts left by `b` modulo the size.", binary(INT, UINT32, INT, (m, a, b) -> a << m.shift(b))),
    ISHR(
            "Shifts right by `b` modulo the size, copying the sign.",
            binary(INT, UINT32, INT, (m, a, b) -> m.signed(a) >> m.shift(b))),
    USHR(
            "Shifts right by `b` modulo the size, bringing in zeros.",
            binary(UINT, UINT32, UINT, (m, a, b) -> a >>> m.shift(b))),
    BIT_COUNT("How many bits are set.", unary(UINT, UINT32, (m, a) -> Long.bitCount(a))),
    BITFIELD_REVERSE("The bits in reverse order.", unary(UINT, (m, a) -> Long.reverse(a) >>> (64 - m.size()))),
    FIND_LSB(
            "The index of the lowest set bit, or -1.",
            unary(INT, INT32, (m, a) -> a == 0 ? -1 : Long.numberOfTrailingZeros(a))),
    UFIND_MSB(
            "The index of the highest set bit, or -1.",
            unary(UINT, INT32, (m, a) -> 63 - Long.numberOfLeadingZeros(a))),
    IFIND_MSB(
            "The index of the highest bit that differs from the sign, or -1.",
            unary(INT, INT32, (m, a) -> 63 - Long.numberOfLeadingZeros(m.signed(a) ^ m.signed(a) >> 63))),
    UCLZ("How many zeros lead; 32 for zero.", unary(UINT32, (m, a) -> Integer.numberOfLeadingZeros((int) a))),
    UBITFIELD_EXTRACT(
            "The `c` bits of `a` from bit `b` up, zero-extended.",
            Semantics.of(List.of(UINT, UINT32, UINT32), UINT, (m, a, b, c, d) -> m.field(a, b, c, false))
                    .undefined("if `b + c` exceeds the size", (m, a, b, c, d) -> m.isField(b, c))),
    IBITFIELD_EXTRACT(
            "The `c` bits of `a` from bit `b` up, sign-extended.",
            Semantics.of(List.of(INT, UINT32, UINT32), INT, (m, a, b, c, d) -> m.field(a, b, c, true))
                    .undefined("if `b + c` exceeds the size", (m, a, b, c, d) -> m.isField(b, c))),
    BITFIELD_INSERT(
            "`a` with its `d` bits from bit `c` up taken from the low bits of `b`.",
            Semantics.of(List.of(UINT, UINT, UINT32, UINT32), UINT, Arithmetic::insertField)
                    .undefined("if `c + d` exceeds the size", (m, a, b, c, d) -> m.isField(c, d))),
    UBFE(
            "`ubitfield_extract` with `b` and `c` modulo 32. The field may run off the top.",
            ternary(UINT32, (m, a, b, c) -> m.field(a, b & 31, c & 31, false))),
    IBFE(
            "`ibitfield_extract` with `b` and `c` modulo 32. The field may run off the top.",
            Semantics.of(List.of(INT32, UINT32, UINT32), INT32, (m, a, b, c, d) -> m.field(a, b & 31, c & 31, true))),
    BFM(
            "A mask of `a` bits from bit `b` up, both modulo 32.",
            binary(UINT32, (m, a, b) -> Bits.mask(m.shift(a)) << m.shift(b))),
    BITFIELD_SELECT(
            "The bits of `b` where `a` has ones, and of `c` elsewhere.",
            ternary(UINT, (m, a, b, c) -> (a & b) | (~a & c))),

    FLT("`a < b`; false for a NaN.", comparison(FLOAT, (m, a, b) -> m.bool(m.real(a) < m.real(b)))),
    FGE("`a >= b`; false for a NaN.", comparison(FLOAT, (m, a, b) -> m.bool(m.real(a) >= m.real(b)))),
    FEQ(
            "`a == b`; false for a NaN.",
            comparison(FLOAT, (m, a, b) -> m.bool(m.real(a) == m.real(b))).is(COMMUTATIVE)),
    FNE(
            "`a != b`; true for a NaN.",
            comparison(FLOAT, (m, a, b) -> m.bool(m.real(a) != m.real(b))).is(COMMUTATIVE)),
    ILT("`a < b`, signed.", comparison(INT, (m, a, b) -> m.bool(m.signed(a) < m.signed(b)))),
    IGE("`a >= b`, signed.", comparison(INT, (m, a, b) -> m.bool(m.signed(a) >= m.signed(b)))),
    ULT("`a < b`, unsigned.", comparison(UINT, (m, a, b) -> m.bool(m.below(a, b)))),
    UGE("`a >= b`, unsigned.", comparison(UINT, (m, a, b) -> m.bool(!m.below(a, b)))),
    IEQ(
            "Whether the bits are the same.",
            comparison(BITS, (m, a, b) -> m.bool(a == b)).is(COMMUTATIVE)),
    INE(
            "Whether the bits differ.",
            comparison(BITS, (m, a, b) -> m.bool(a != b)).is(COMMUTATIVE)),
    BALL_FEQUAL("Whether `feq` holds for all components.", Horizontals.reduction(FEQ, true)),
    BALL_IEQUAL("Whether `ieq` holds for all components.", Horizontals.reduction(IEQ, true)),
    BANY_FNEQUAL("Whether `fne` holds for any component.", Horizontals.reduction(FNE, false)),
    BANY_INEQUAL("Whether `ine` holds for any component.", Horizontals.reduction(INE, false)),

    F2F("Converts a float, rounding in the shader's mode.", unary(FLOAT, FLOAT.free(), (m, a) -> m.round(m.real(a)))),
    F2F_RTNE(
            "Converts a float, rounding to nearest even.",
            unary(FLOAT, FLOAT.free(), (m, a) -> Floats.bits(m.real(a), m.resultSize()))),
    F2F_RTZ(
            "Converts a float, rounding toward zero.",
            unary(FLOAT, FLOAT.free(), (m, a) -> Floats.bits(m.real(a), m.resultSize(), Rounding.TOWARD_ZERO))),
    F2FMP(
            "`f2f16`, which may be dropped when its result goes straight back to 32 bits.",
            unary(FLOAT32, FLOAT.fixed(16), (m, a) -> m.round(m.real(a)))),
    F2I(
            "A float as a signed integer, rounded toward zero.",
            unary(FLOAT, INT.free(), Arithmetic::toSigned)
                    .undefined("unless the result can hold it", (m, a, b, c, d) -> m.fitsInteger(a, false))),
    F2U(
            "A float as an unsigned integer, rounded toward zero.",
            unary(FLOAT, UINT.free(), Arithmetic::toUnsigned)
                    .undefined("unless the result can hold it", (m, a, b, c, d) -> m.fitsInteger(a, true))),
    I2F("A signed integer as a float.", unary(INT, FLOAT.free(), (m, a) -> m.fromInteger(m.signed(a), false))),
    U2F("An unsigned integer as a float.", unary(UINT, FLOAT.free(), (m, a) -> m.fromInteger(a, true))),
    I2I("Sign-extends or truncates.", unary(INT, INT.free(), Arithmetic::signed)),
    U2U("Zero-extends or truncates.", unary(UINT, UINT.free(), (m, a) -> a)),
    B2F("A boolean as 0.0 or 1.0.", unary(BOOL, FLOAT.free(), (m, a) -> a == 0 ? 0 : m.round(1))),
    B2I("A boolean as 0 or 1.", unary(BOOL, INT.free(), (m, a) -> a == 0 ? 0 : 1)),
    B2B("A boolean at another size.", unary(BOOL, BOOL.free(), (m, a) -> m.bool(a != 0))),
    F2B("Whether a float is not zero.", unary(FLOAT, BOOL.free(), (m, a) -> m.bool(m.real(a) != 0))),
    I2B("Whether an integer is not zero.", unary(INT, BOOL.free(), (m, a) -> m.bool(a != 0))),

    PACK_64_2X32_SPLIT(
            "`a` in the low half and `b` in the high half.", binary(UINT32, UINT32, UINT64, (m, a, b) -> a | b << 32)),
    UNPACK_64_2X32_SPLIT_X("The low half.", unary(UINT64, UINT32, (m, a) -> a)),
    UNPACK_64_2X32_SPLIT_Y("The high half.", unary(UINT64, UINT32, (m, a) -> a >>> 32)),
    PACK_32_2X16_SPLIT(
            "`a` in the low half and `b` in the high half.", binary(UINT16, UINT16, UINT32, (m, a, b) -> a | b << 16)),
    UNPACK_32_2X16_SPLIT_X("The low half.", unary(UINT32, UINT16, (m, a) -> a)),
    UNPACK_32_2X16_SPLIT_Y("The high half.", unary(UINT32, UINT16, (m, a) -> a >>> 16));

    private final String mnemonic = name().toLowerCase(Locale.ROOT);
    private final String description;
    private final Semantics semantics;

    Op(String description, Semantics semantics) {
        this.description = description;
        this.semantics = semantics;
    }

    @Override
    public String mnemonic() {
        return mnemonic;
    }

    @Override
    public String description() {
        return description;
    }

    @Override
    public Semantics semantics() {
        return semantics;
    }

    @Override
    public String toString() {
        return mnemonic;
    }
}
