package shale.isa.spirv;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import shale.ir.api.opcode.Op;

/** The GLSL.std.450 instructions. Of two with the same IR opcode, the later is the one that promises as much. */
public enum GlslStd implements Numbered {
    Round(1, Op.FROUND_EVEN),
    RoundEven(2, Op.FROUND_EVEN),
    Trunc(3, Op.FTRUNC),
    FAbs(4, Op.FABS),
    SAbs(5, Op.IABS),
    FSign(6, Op.FSIGN),
    SSign(7, Op.ISIGN),
    Floor(8, Op.FFLOOR),
    Ceil(9, Op.FCEIL),
    Fract(10, Op.FFRACT),
    Radians(11),
    Degrees(12),
    Sin(13, Op.FSIN),
    Cos(14, Op.FCOS),
    Tan(15),
    Asin(16),
    Acos(17),
    Atan(18),
    Sinh(19),
    Cosh(20),
    Tanh(21),
    Asinh(22),
    Acosh(23),
    Atanh(24),
    Atan2(25),
    Pow(26, Op.FPOW),
    Exp(27),
    Log(28),
    Exp2(29, Op.FEXP2),
    Log2(30, Op.FLOG2),
    Sqrt(31, Op.FSQRT),
    InverseSqrt(32, Op.FRSQ),
    Determinant(33),
    MatrixInverse(34),
    Modf(35),
    ModfStruct(36),
    FMin(37, Op.FMIN),
    UMin(38, Op.UMIN),
    SMin(39, Op.IMIN),
    FMax(40, Op.FMAX),
    UMax(41, Op.UMAX),
    SMax(42, Op.IMAX),
    FClamp(43),
    UClamp(44),
    SClamp(45),
    FMix(46, Op.FLRP),
    Step(48),
    SmoothStep(49),
    Fma(50, Op.FFMA),
    Frexp(51),
    FrexpStruct(52),
    Ldexp(53, Op.LDEXP),
    PackSnorm4x8(54),
    PackUnorm4x8(55),
    PackSnorm2x16(56),
    PackUnorm2x16(57),
    PackHalf2x16(58),
    PackDouble2x32(59),
    UnpackSnorm2x16(60),
    UnpackUnorm2x16(61),
    UnpackHalf2x16(62),
    UnpackSnorm4x8(63),
    UnpackUnorm4x8(64),
    UnpackDouble2x32(65),
    Length(66),
    Distance(67),
    Cross(68),
    Normalize(69),
    FaceForward(70),
    Reflect(71),
    Refract(72),
    FindILsb(73, Op.FIND_LSB),
    FindSMsb(74, Op.IFIND_MSB),
    FindUMsb(75, Op.UFIND_MSB),
    InterpolateAtCentroid(76),
    InterpolateAtSample(77),
    InterpolateAtOffset(78),
    NMin(79, Op.FMIN),
    NMax(80, Op.FMAX),
    NClamp(81);

    public static final String SET = "GLSL.std.450";

    private static final Map<Integer, GlslStd> BY_NUMBER = Numbered.index(values());

    private final int number;
    private final @Nullable Op op;

    GlslStd(int number) {
        this(number, null);
    }

    GlslStd(int number, @Nullable Op op) {
        this.number = number;
        this.op = op;
    }

    public @Nullable Op op() {
        return op;
    }

    public static @Nullable GlslStd of(int number) {
        return BY_NUMBER.get(number);
    }

    @Override
    public int number() {
        return number;
    }
}
