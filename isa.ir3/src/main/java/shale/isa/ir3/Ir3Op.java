package shale.isa.ir3;

import static shale.isa.ir3.Format.BINARY;
import static shale.isa.ir3.Format.COMBINE;
import static shale.isa.ir3.Format.COMPARE;
import static shale.isa.ir3.Format.DESCRIPTOR_ACCESS;
import static shale.isa.ir3.Format.FULL_TERNARY;
import static shale.isa.ir3.Format.GLOBAL_ATOMIC;
import static shale.isa.ir3.Format.HALF_TERNARY;
import static shale.isa.ir3.Format.LOCAL_ATOMIC;
import static shale.isa.ir3.Format.SPECIAL;
import static shale.isa.ir3.Format.UNARY;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The a6xx opcodes of vertex, fragment and compute shaders, each with its format, its number and the value of the
 * format's variant bits. In a mnemonic, an underscore of the name is a dot.
 */
public enum Ir3Op {
    NOP(Format.PLAIN, 0),
    BR(Format.BRANCH, 1, 0),
    BRAO(Format.DOUBLE_BRANCH, 1, 1),
    BRAA(Format.DOUBLE_BRANCH, 1, 2),
    BANY(Format.BRANCH, 1, 4),
    BALL(Format.BRANCH, 1, 5),
    JUMP(Format.JUMP, 2),
    KILL(Format.PREDICATED, 5),
    END(Format.PLAIN, 6),
    GETLAST(Format.CLUSTER_JUMP, 20),
    GETONE(Format.JUMP, 21),
    SHPS(Format.JUMP, 23),
    SHPE(Format.PLAIN, 24),
    PREDT(Format.PREDICATED, 29),
    PREDF(Format.PREDICATED, 30),
    PREDE(Format.PLAIN, 31),

    /** Also written {@code cov}, {@code mova} and {@code mova1}. */
    MOV(Format.MOVE, 0),
    SWZ(Format.SWAP, 2, 0),
    GAT(Format.GATHER, 2, 1),
    SCT(Format.SCATTER, 2, 2),
    MOVMSK(Format.LANE_MASK, 3),

    ADD_F(BINARY, 0),
    MIN_F(BINARY, 1),
    MAX_F(BINARY, 2),
    MUL_F(BINARY, 3),
    SIGN_F(UNARY, 4),
    CMPS_F(COMPARE, 5),
    ABSNEG_F(UNARY, 6),
    CMPV_F(COMPARE, 7),
    FLOOR_F(UNARY, 9),
    CEIL_F(UNARY, 10),
    RNDNE_F(UNARY, 11),
    RNDAZ_F(UNARY, 12),
    TRUNC_F(UNARY, 13),
    ADD_U(BINARY, 16),
    ADD_S(BINARY, 17),
    SUB_U(BINARY, 18),
    SUB_S(BINARY, 19),
    CMPS_U(COMPARE, 20),
    CMPS_S(COMPARE, 21),
    MIN_U(BINARY, 22),
    MIN_S(BINARY, 23),
    MAX_U(BINARY, 24),
    MAX_S(BINARY, 25),
    ABSNEG_S(UNARY, 26),
    AND_B(BINARY, 28),
    OR_B(BINARY, 29),
    NOT_B(UNARY, 30),
    XOR_B(BINARY, 31),
    CMPV_U(COMPARE, 33),
    CMPV_S(COMPARE, 34),
    MUL_U24(BINARY, 48),
    MUL_S24(BINARY, 49),
    MULL_U(BINARY, 50),
    BFREV_B(UNARY, 51),
    CLZ_S(UNARY, 52),
    CLZ_B(UNARY, 53),
    SHL_B(BINARY, 54),
    SHR_B(BINARY, 55),
    ASHR_B(BINARY, 56),
    BARY_F(Format.INPUT, 57, 0),
    FLAT_B(Format.INPUT, 57, 1),
    MGEN_B(BINARY, 58),
    GETBIT_B(BINARY, 59),
    CBITS_B(UNARY, 61),

    MAD_U16(HALF_TERNARY, 0),
    MADSH_U16(FULL_TERNARY, 1),
    MAD_S16(HALF_TERNARY, 2),
    MADSH_M16(FULL_TERNARY, 3),
    MAD_U24(FULL_TERNARY, 4),
    MAD_S24(FULL_TERNARY, 5),
    MAD_F16(HALF_TERNARY, 6),
    MAD_F32(FULL_TERNARY, 7),
    SEL_B16(HALF_TERNARY, 8),
    SEL_B32(FULL_TERNARY, 9),
    SEL_S16(HALF_TERNARY, 10),
    SEL_S32(FULL_TERNARY, 11),
    SEL_F16(HALF_TERNARY, 12),
    SEL_F32(FULL_TERNARY, 13),
    SHRM(COMBINE, 24),
    SHLM(COMBINE, 25),
    SHRG(COMBINE, 26),
    SHLG(COMBINE, 27),
    ANDG(COMBINE, 28),

    RCP(SPECIAL, 0),
    RSQ(SPECIAL, 1),
    LOG2(SPECIAL, 2),
    EXP2(SPECIAL, 3),
    SIN(SPECIAL, 4),
    COS(SPECIAL, 5),
    SQRT(SPECIAL, 6),
    HRSQ(SPECIAL, 9),
    HLOG2(SPECIAL, 10),
    HEXP2(SPECIAL, 11),

    ISAM(Format.SAMPLE, 0),
    ISAML(Format.SAMPLE_LEVEL, 1),
    ISAMM(Format.SAMPLE, 2),
    SAM(Format.SAMPLE, 3),
    SAMB(Format.SAMPLE_LEVEL, 4),
    SAML(Format.SAMPLE_LEVEL, 5),
    SAMGQ(Format.SAMPLE, 6),
    GETLOD(Format.SAMPLE, 7),
    GETSIZE(Format.QUERY_LEVEL, 10),
    GETBUF(Format.QUERY, 11),
    GETPOS(Format.QUERY_LEVEL, 12),
    GETINFO(Format.QUERY, 13),
    DSX(Format.DERIVATIVE, 14),
    DSY(Format.DERIVATIVE, 15),
    GATHER4R(Format.SAMPLE, 16),
    GATHER4G(Format.SAMPLE, 17),
    GATHER4B(Format.SAMPLE, 18),
    GATHER4A(Format.SAMPLE, 19),
    SAMGP0(Format.SAMPLE, 20),
    SAMGP1(Format.SAMPLE, 21),
    SAMGP2(Format.SAMPLE, 22),
    SAMGP3(Format.SAMPLE, 23),
    DSXPP_1(Format.UNTYPED_DERIVATIVE, 24),
    DSYPP_1(Format.UNTYPED_DERIVATIVE, 25),
    RGETPOS(Format.DERIVATIVE, 26),
    BRCST_ACTIVE(Format.CLUSTER_BROADCAST, 31, 0),
    QUAD_SHUFFLE_BRCST(Format.QUAD_BROADCAST, 31, 1),
    QUAD_SHUFFLE_HORIZ(Format.QUAD_SWAP, 31, 3),
    QUAD_SHUFFLE_VERT(Format.QUAD_SWAP, 31, 5),
    QUAD_SHUFFLE_DIAG(Format.QUAD_SWAP, 31, 7),

    LDG(Format.LOAD_GLOBAL, 0, 5),
    LDG_A(Format.LOAD_GLOBAL_INDEXED, 0, 7),
    LDL(Format.LOAD, 1, 3),
    LDP(Format.LOAD, 2, 3),
    STG(Format.STORE_GLOBAL, 3, 3),
    STG_A(Format.STORE_GLOBAL_INDEXED, 32 + 3, 3),
    STL(Format.STORE, 4, 3),
    STP(Format.STORE, 5, 3),
    STC(Format.STORE_CONSTANT, 28, 1),
    LDLV(Format.LOAD_FLAT, 31, 3),
    ATOMIC_ADD(LOCAL_ATOMIC, 16, 1),
    ATOMIC_XCHG(LOCAL_ATOMIC, 18, 1),
    ATOMIC_CMPXCHG(LOCAL_ATOMIC, 21, 1),
    ATOMIC_MIN(LOCAL_ATOMIC, 22, 1),
    ATOMIC_MAX(LOCAL_ATOMIC, 23, 1),
    ATOMIC_AND(LOCAL_ATOMIC, 24, 1),
    ATOMIC_OR(LOCAL_ATOMIC, 25, 1),
    ATOMIC_XOR(LOCAL_ATOMIC, 26, 1),
    ATOMIC_G_ADD(GLOBAL_ATOMIC, 32 + 16, 1),
    ATOMIC_G_XCHG(GLOBAL_ATOMIC, 32 + 18, 1),
    ATOMIC_G_CMPXCHG(GLOBAL_ATOMIC, 32 + 21, 1),
    ATOMIC_G_MIN(GLOBAL_ATOMIC, 32 + 22, 1),
    ATOMIC_G_MAX(GLOBAL_ATOMIC, 32 + 23, 1),
    ATOMIC_G_AND(GLOBAL_ATOMIC, 32 + 24, 1),
    ATOMIC_G_OR(GLOBAL_ATOMIC, 32 + 25, 1),
    ATOMIC_G_XOR(GLOBAL_ATOMIC, 32 + 26, 1),
    LDIB_B(DESCRIPTOR_ACCESS, 128 + 6, 6),
    RESINFO_B(Format.DESCRIPTOR_QUERY, 128 + 15, 6),
    STIB_B(DESCRIPTOR_ACCESS, 128 + 29, 6),
    LDC(Format.LOAD_UNIFORM, 128 + 30, 28),
    LDC_K(Format.UPLOAD_UNIFORM, 192 + 30, 28),
    GETSPID(Format.IDENTIFIER, 128 + 36, 4),
    GETWID(Format.IDENTIFIER, 128 + 37, 4),
    GETFIBERID(Format.IDENTIFIER, 128 + 38, 12),
    ATOMIC_B_ADD(DESCRIPTOR_ACCESS, 192 + 16, 6),
    ATOMIC_B_XCHG(DESCRIPTOR_ACCESS, 192 + 18, 6),
    ATOMIC_B_CMPXCHG(DESCRIPTOR_ACCESS, 192 + 21, 6),
    ATOMIC_B_MIN(DESCRIPTOR_ACCESS, 192 + 22, 6),
    ATOMIC_B_MAX(DESCRIPTOR_ACCESS, 192 + 23, 6),
    ATOMIC_B_AND(DESCRIPTOR_ACCESS, 192 + 24, 6),
    ATOMIC_B_OR(DESCRIPTOR_ACCESS, 192 + 25, 6),
    ATOMIC_B_XOR(DESCRIPTOR_ACCESS, 192 + 26, 6),

    BAR(Format.BARRIER, 0, 1),
    FENCE(Format.BARRIER, 1, 1);

    private static final Ir3Op[] ALL = values();

    private final Format format;
    private final long mask;
    private final long bits;

    Ir3Op(Format format, int number) {
        this(format, number, 0);
    }

    Ir3Op(Format format, int number, int variant) {
        this.format = format;
        mask = format.mask();
        bits = format.bits(number, variant);
    }

    /** The opcode of a word, or null if it has none of these. */
    public static @Nullable Ir3Op of(long word) {
        for (Ir3Op op : ALL) {
            if ((word & op.mask) == op.bits) {
                return op;
            }
        }
        return null;
    }

    public Format format() {
        return format;
    }

    /** A word with this opcode and every other field zero. */
    public long bits() {
        return bits;
    }

    public String mnemonic() {
        return name().toLowerCase(Locale.ROOT).replace('_', '.').replace("quad.", "quad_");
    }
}
