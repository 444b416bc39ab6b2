package shale.isa.spirv;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import shale.ir.api.opcode.Op;

/** The opcodes that Shale reads or writes, spelt as in the specification, each with the IR opcode that equals it, if any. */
public enum Spv implements Numbered {
    Nop(0, ""),
    Undef(1, "tr"),
    SourceContinued(2, "s"),
    Source(3, "enis"),
    SourceExtension(4, "s"),
    Name(5, "is"),
    MemberName(6, "ins"),
    String(7, "rs"),
    Line(8, "in"),
    Extension(10, "s"),
    ExtInstImport(11, "rs"),
    ExtInst(12, "triei"),
    MemoryModel(14, "e"),
    EntryPoint(15, "eisi"),
    ExecutionMode(16, "iXn"),
    Capability(17, "C"),
    TypeVoid(19, "r"),
    TypeBool(20, "r"),
    TypeInt(21, "rn"),
    TypeFloat(22, "rn"),
    TypeVector(23, "rin"),
    TypeMatrix(24, "rin"),
    TypeImage(25, "riennnne"),
    TypeSampler(26, "r"),
    TypeSampledImage(27, "ri"),
    TypeArray(28, "ri"),
    TypeRuntimeArray(29, "ri"),
    TypeStruct(30, "ri"),
    TypePointer(32, "rSi"),
    TypeFunction(33, "ri"),
    TypeForwardPointer(39, "iS"),
    ConstantTrue(41, "tr"),
    ConstantFalse(42, "tr"),
    Constant(43, "tre"),
    ConstantComposite(44, "tri"),
    ConstantNull(46, "tr"),
    SpecConstantTrue(48, "tr"),
    SpecConstantFalse(49, "tr"),
    SpecConstant(50, "tre"),
    SpecConstantComposite(51, "tri"),
    SpecConstantOp(52, "trei"),
    Function(54, "trei"),
    FunctionParameter(55, "tr"),
    FunctionEnd(56, ""),
    FunctionCall(57, "tri"),
    Variable(59, "trSi"),
    ImageTexelPointer(60, "tri"),
    Load(61, "trie"),
    Store(62, "iie"),
    CopyMemory(63, "iie"),
    AccessChain(65, "tri"),
    InBoundsAccessChain(66, "tri"),
    PtrAccessChain(67, "tri"),
    ArrayLength(68, "trin"),
    Decorate(71, "iDn"),
    MemberDecorate(72, "inDn"),
    VectorExtractDynamic(77, "tri"),
    VectorInsertDynamic(78, "tri"),
    VectorShuffle(79, "triin"),
    CompositeConstruct(80, "tri"),
    CompositeExtract(81, "trin"),
    CompositeInsert(82, "triin"),
    CopyObject(83, "tri"),
    Transpose(84, "tri"),
    SampledImage(86, "tri"),
    ImageSampleImplicitLod(87, "triiei"),
    ImageSampleExplicitLod(88, "triiei"),
    ImageSampleDrefImplicitLod(89, "triiiei"),
    ImageSampleDrefExplicitLod(90, "triiiei"),
    ImageSampleProjImplicitLod(91, "triiei"),
    ImageSampleProjExplicitLod(92, "triiei"),
    ImageSampleProjDrefImplicitLod(93, "triiiei"),
    ImageSampleProjDrefExplicitLod(94, "triiiei"),
    ImageFetch(95, "triiei"),
    ImageGather(96, "triiiei"),
    ImageDrefGather(97, "triiiei"),
    ImageRead(98, "triiei"),
    ImageWrite(99, "iiiei"),
    Image(100, "tri"),
    ImageQuerySizeLod(103, "tri"),
    ImageQuerySize(104, "tri"),
    ImageQueryLod(105, "tri"),
    ImageQueryLevels(106, "tri"),
    ImageQuerySamples(107, "tri"),
    ConvertFToU(109, "tri", Op.F2U),
    ConvertFToS(110, "tri", Op.F2I),
    ConvertSToF(111, "tri", Op.I2F),
    ConvertUToF(112, "tri", Op.U2F),
    UConvert(113, "tri", Op.U2U),
    SConvert(114, "tri", Op.I2I),
    FConvert(115, "tri", Op.F2F),
    QuantizeToF16(116, "tri"),
    ConvertPtrToU(117, "tri"),
    ConvertUToPtr(120, "tri"),
    Bitcast(124, "tri"),
    SNegate(126, "tri", Op.INEG),
    FNegate(127, "tri", Op.FNEG),
    IAdd(128, "tri", Op.IADD),
    FAdd(129, "tri", Op.FADD),
    ISub(130, "tri", Op.ISUB),
    FSub(131, "tri", Op.FSUB),
    IMul(132, "tri", Op.IMUL),
    FMul(133, "tri", Op.FMUL),
    UDiv(134, "tri", Op.UDIV),
    SDiv(135, "tri", Op.IDIV),
    FDiv(136, "tri", Op.FDIV),
    UMod(137, "tri", Op.UMOD),
    SRem(138, "tri", Op.IREM),
    SMod(139, "tri", Op.IMOD),
    FRem(140, "tri"),
    FMod(141, "tri"),
    VectorTimesScalar(142, "tri"),
    MatrixTimesScalar(143, "tri"),
    VectorTimesMatrix(144, "tri"),
    MatrixTimesVector(145, "tri"),
    MatrixTimesMatrix(146, "tri"),
    OuterProduct(147, "tri"),
    Dot(148, "tri", Op.FDOT),
    IAddCarry(149, "tri"),
    ISubBorrow(150, "tri"),
    UMulExtended(151, "tri"),
    SMulExtended(152, "tri"),
    Any(154, "tri"),
    All(155, "tri"),
    IsNan(156, "tri"),
    IsInf(157, "tri"),
    LogicalEqual(164, "tri", Op.IEQ),
    LogicalNotEqual(165, "tri", Op.IXOR),
    LogicalOr(166, "tri", Op.IOR),
    LogicalAnd(167, "tri", Op.IAND),
    LogicalNot(168, "tri", Op.INOT),
    Select(169, "tri", Op.BCSEL),
    IEqual(170, "tri", Op.IEQ),
    INotEqual(171, "tri", Op.INE),
    UGreaterThan(172, "tri"),
    SGreaterThan(173, "tri"),
    UGreaterThanEqual(174, "tri", Op.UGE),
    SGreaterThanEqual(175, "tri", Op.IGE),
    ULessThan(176, "tri", Op.ULT),
    SLessThan(177, "tri", Op.ILT),
    ULessThanEqual(178, "tri"),
    SLessThanEqual(179, "tri"),
    FOrdEqual(180, "tri", Op.FEQ),
    FUnordEqual(181, "tri"),
    FOrdNotEqual(182, "tri"),
    FUnordNotEqual(183, "tri", Op.FNE),
    FOrdLessThan(184, "tri", Op.FLT),
    FUnordLessThan(185, "tri"),
    FOrdGreaterThan(186, "tri"),
    FUnordGreaterThan(187, "tri"),
    FOrdLessThanEqual(188, "tri"),
    FUnordLessThanEqual(189, "tri"),
    FOrdGreaterThanEqual(190, "tri", Op.FGE),
    FUnordGreaterThanEqual(191, "tri"),
    ShiftRightLogical(194, "tri", Op.USHR),
    ShiftRightArithmetic(195, "tri", Op.ISHR),
    ShiftLeftLogical(196, "tri", Op.ISHL),
    BitwiseOr(197, "tri", Op.IOR),
    BitwiseXor(198, "tri", Op.IXOR),
    BitwiseAnd(199, "tri", Op.IAND),
    Not(200, "tri", Op.INOT),
    BitFieldInsert(201, "tri", Op.BITFIELD_INSERT),
    BitFieldSExtract(202, "tri", Op.IBITFIELD_EXTRACT),
    BitFieldUExtract(203, "tri", Op.UBITFIELD_EXTRACT),
    BitReverse(204, "tri", Op.BITFIELD_REVERSE),
    BitCount(205, "tri", Op.BIT_COUNT),
    DPdx(207, "tri"),
    DPdy(208, "tri"),
    Fwidth(209, "tri"),
    DPdxFine(210, "tri"),
    DPdyFine(211, "tri"),
    FwidthFine(212, "tri"),
    DPdxCoarse(213, "tri"),
    DPdyCoarse(214, "tri"),
    FwidthCoarse(215, "tri"),
    ControlBarrier(224, "i"),
    MemoryBarrier(225, "i"),
    AtomicLoad(227, "tri"),
    AtomicStore(228, "i"),
    AtomicExchange(229, "tri"),
    AtomicCompareExchange(230, "tri"),
    AtomicIIncrement(232, "tri"),
    AtomicIDecrement(233, "tri"),
    AtomicIAdd(234, "tri"),
    AtomicISub(235, "tri"),
    AtomicSMin(236, "tri"),
    AtomicUMin(237, "tri"),
    AtomicSMax(238, "tri"),
    AtomicUMax(239, "tri"),
    AtomicAnd(240, "tri"),
    AtomicOr(241, "tri"),
    AtomicXor(242, "tri"),
    Phi(245, "tri"),
    LoopMerge(246, "iie"),
    SelectionMerge(247, "ie"),
    Label(248, "r"),
    Branch(249, "i"),
    BranchConditional(250, "iiin"),
    Switch(251, "iie"),
    Kill(252, ""),
    Return(253, ""),
    ReturnValue(254, "i"),
    Unreachable(255, ""),
    NoLine(317, ""),
    ModuleProcessed(330, "s"),
    ExecutionModeId(331, "iXi"),
    DecorateId(332, "iDi"),
    GroupNonUniformElect(333, "tri"),
    GroupNonUniformAll(334, "tri"),
    GroupNonUniformAny(335, "tri"),
    GroupNonUniformAllEqual(336, "tri"),
    GroupNonUniformBroadcast(337, "tri"),
    GroupNonUniformBroadcastFirst(338, "tri"),
    GroupNonUniformBallot(339, "tri"),
    GroupNonUniformInverseBallot(340, "tri"),
    GroupNonUniformBallotBitExtract(341, "tri"),
    GroupNonUniformBallotBitCount(342, "triei"),
    GroupNonUniformBallotFindLSB(343, "tri"),
    GroupNonUniformBallotFindMSB(344, "tri"),
    GroupNonUniformShuffle(345, "tri"),
    GroupNonUniformShuffleXor(346, "tri"),
    GroupNonUniformShuffleUp(347, "tri"),
    GroupNonUniformShuffleDown(348, "tri"),
    GroupNonUniformIAdd(349, "triei", Op.IADD),
    GroupNonUniformFAdd(350, "triei", Op.FADD),
    GroupNonUniformIMul(351, "triei", Op.IMUL),
    GroupNonUniformFMul(352, "triei", Op.FMUL),
    GroupNonUniformSMin(353, "triei", Op.IMIN),
    GroupNonUniformUMin(354, "triei", Op.UMIN),
    GroupNonUniformFMin(355, "triei", Op.FMIN),
    GroupNonUniformSMax(356, "triei", Op.IMAX),
    GroupNonUniformUMax(357, "triei", Op.UMAX),
    GroupNonUniformFMax(358, "triei", Op.FMAX),
    GroupNonUniformBitwiseAnd(359, "triei", Op.IAND),
    GroupNonUniformBitwiseOr(360, "triei", Op.IOR),
    GroupNonUniformBitwiseXor(361, "triei", Op.IXOR),
    GroupNonUniformLogicalAnd(362, "triei", Op.IAND),
    GroupNonUniformLogicalOr(363, "triei", Op.IOR),
    GroupNonUniformLogicalXor(364, "triei", Op.IXOR),
    GroupNonUniformQuadBroadcast(365, "tri"),
    GroupNonUniformQuadSwap(366, "tri"),
    CopyLogical(400, "tri"),
    TerminateInvocation(4416, ""),
    ReadClockKHR(5056, "tri"),
    DemoteToHelperInvocation(5380, ""),
    IsHelperInvocationEXT(5381, "tr"),
    UCountLeadingZerosINTEL(5585, "tri", Op.UCLZ),
    AbsISubINTEL(5587, "tri", Op.UABS_ISUB),
    AbsUSubINTEL(5588, "tri", Op.UABS_USUB),
    IAddSatINTEL(5589, "tri", Op.IADD_SAT),
    UAddSatINTEL(5590, "tri", Op.UADD_SAT),
    ISubSatINTEL(5595, "tri", Op.ISUB_SAT),
    USubSatINTEL(5596, "tri", Op.USUB_SAT),
    IMul32x16INTEL(5597, "tri", Op.IMUL_32X16),
    UMul32x16INTEL(5598, "tri", Op.UMUL_32X16),
    DecorateString(5632, "iDn"),
    AtomicFAddEXT(6035, "tri");

    /** The first word of a module. */
    public static final int MAGIC = 0x07230203;

    public static final int HEADER_WORDS = 5;

    private static final Map<Integer, Spv> BY_NUMBER = Numbered.index(values());

    private final int number;
    private final String operands;
    private final @Nullable Op op;

    Spv(int number, String operands) {
        this(number, operands, null);
    }

    Spv(int number, String operands, @Nullable Op op) {
        this.number = number;
        this.operands = operands;
        this.op = op;
    }

    public static @Nullable Spv of(int number) {
        return BY_NUMBER.get(number);
    }

    @Override
    public int number() {
        return number;
    }

    /**
     * A letter for each operand, the last one repeating: the result's {@code t}ype, the {@code r}esult, an {@code i}d, a
     * {@code n}umber, some other {@code e}numerant or word, a {@code s}tring, or a {@code C}apability, {@code D}ecoration, {@code S}torage class or e{@code
     * X}ecution mode.
     */
    public String operands() {
        return operands;
    }

    public boolean hasType() {
        return operands.startsWith("t");
    }

    public boolean hasResult() {
        return hasType() || operands.startsWith("r");
    }

    /** The same operation in the IR; for a reduction across lanes, the operation that combines them. */
    public @Nullable Op op() {
        return op;
    }

    public boolean isReduction() {
        return number >= GroupNonUniformIAdd.number && number <= GroupNonUniformLogicalXor.number;
    }

    /** Whether its operands are booleans, where another opcode does the same to integers. */
    public boolean isLogical() {
        return name().startsWith("Logical") || name().startsWith("GroupNonUniformLogical");
    }
}
