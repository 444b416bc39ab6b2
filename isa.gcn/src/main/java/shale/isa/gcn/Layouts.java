package shale.isa.gcn;

import static shale.isa.gcn.Field.ABS;
import static shale.isa.gcn.Field.CARRY;
import static shale.isa.gcn.Field.CLAMP;
import static shale.isa.gcn.Field.DST;
import static shale.isa.gcn.Field.GLC;
import static shale.isa.gcn.Field.IMMEDIATE;
import static shale.isa.gcn.Field.NEG;
import static shale.isa.gcn.Field.SLC;
import static shale.isa.gcn.Field.SRC0;
import static shale.isa.gcn.Field.SRC1;
import static shale.isa.gcn.Field.SRC2;
import static shale.isa.gcn.Field.SRC3;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.isa.gcn.Slice.Kind;

/** The bit layouts of all formats, which the encoder and the decoder both follow. */
final class Layouts {
    private static final int SDWA_MARKER = 249;
    private static final int DPP_MARKER = 250;
    private static final int NO_SCALAR_ADDRESS = 0x7f;

    // spotless:off
    private static final Layout SOP1 = Layout.of(Format.SOP1, 1, "101111101", 8, 8).put(DST, 16, 7).put(SRC0, 0, 8);
    private static final Layout SOPC = Layout.of(Format.SOPC, 1, "101111110", 16, 7).put(SRC0, 0, 8).put(SRC1, 8, 8);
    private static final Layout SOPP = Layout.of(Format.SOPP, 1, "101111111", 16, 7).put(IMMEDIATE, 0, 16);
    private static final Layout SOPK_HEAD = Layout.of(Format.SOPK, 1, "1011", 23, 5).put(IMMEDIATE, 0, 16);
    private static final Layout SOPK = SOPK_HEAD.put(DST, 16, 7).put(SRC0, 16, 7);
    private static final Layout SOPK_LITERAL = SOPK_HEAD.implied(SRC0, Kind.LITERAL);
    private static final Layout SOP2 = Layout.of(Format.SOP2, 1, "10", 23, 7)
            .put(DST, 16, 7).put(SRC0, 0, 8).put(SRC1, 8, 8);

    private static final Layout SMEM = Layout.of(Format.SMEM, 2, "110000", 18, 8)
            .put(DST, 6, 7).put(SRC0, Kind.PAIR, 0, 6).flag(GLC, 16);
    private static final Layout SMEM_REGISTER = SMEM.fix(17, 1, 0).put(SRC1, 32, 7);
    private static final Layout SMEM_IMMEDIATE = SMEM.fix(17, 1, 1).put(IMMEDIATE, 32, 20);
    private static final Layout SMEM_BOTH = SMEM_IMMEDIATE.fix(14, 1, 1).put(SRC1, 57, 7);

    private static final Layout VOP1_HEAD = Layout.of(Format.VOP1, 1, "0111111", 9, 8).put(DST, Kind.RESULT, 17, 8);
    private static final Layout VOPC_HEAD = Layout.of(Format.VOPC, 1, "0111110", 17, 8);
    private static final Layout VOP2_HEAD = Layout.of(Format.VOP2, 1, "0", 25, 6).vgpr(DST, 17);
    private static final Layout VOP2_MASKS = VOP2_HEAD.implied(CARRY, Kind.VCC).implied(SRC2, Kind.VCC);
    private static final Layout VOP1 = VOP1_HEAD.put(SRC0, 0, 9);
    private static final Layout VOPC = VOPC_HEAD.put(SRC0, 0, 9).vgpr(SRC1, 9).implied(DST, Kind.VCC);
    private static final Layout VOP2 = VOP2_MASKS.put(SRC0, 0, 9).vgpr(SRC1, 9);
    private static final Layout MADMK = VOP2_HEAD.put(SRC0, 0, 9).implied(SRC1, Kind.LITERAL).vgpr(SRC2, 9);
    private static final Layout MADAK = VOP2_HEAD.put(SRC0, 0, 9).vgpr(SRC1, 9).implied(SRC2, Kind.LITERAL);

    private static final Layout VOP1_SDWA = selectedResult(subDword(VOP1_HEAD));
    private static final Layout VOP2_SDWA = secondSubDword(selectedResult(subDword(VOP2_MASKS)));
    private static final Layout VOPC_SDWA = secondSubDword(subDword(VOPC_HEAD)).put(DST, Kind.SUB_DWORD_MASK, 40, 8);
    private static final Layout VOP1_DPP = crossLane(VOP1_HEAD);
    private static final Layout VOP2_DPP = crossLane(VOP2_MASKS).vgpr(SRC1, 9).bit(NEG, 1, 54).bit(ABS, 1, 55);

    private static final Layout VOP3_HEAD = threeSources(Layout.of(Format.VOP3, 2, "110100", 16, 10))
            .put(Field.OUTPUT_MODIFIER, 59, 2);
    private static final Layout VOP3 = VOP3_HEAD.put(ABS, 8, 3).put(Field.OP_SEL, 11, 4);
    private static final Layout VOP3_CARRY = VOP3_HEAD.put(CARRY, 8, 7);
    private static final Layout VOP3P = threeSources(Layout.of(Format.VOP3P, 2, "110100111", 16, 7))
            .put(Field.NEG_HIGH, 8, 3).put(Field.OP_SEL, 11, 3)
            .bit(Field.OP_SEL_HIGH, 0, 59).bit(Field.OP_SEL_HIGH, 1, 60).bit(Field.OP_SEL_HIGH, 2, 14);
    private static final Layout VOP3P_BINARY = VOP3P.fix(14, 1, 1);

    private static final Layout VINTRP_HEAD = Layout.of(Format.VINTRP, 1, "110101", 16, 2)
            .vgpr(DST, 18).put(Field.CHANNEL, 8, 2).put(Field.ATTRIBUTE, 10, 6);
    private static final Layout VINTRP = VINTRP_HEAD.vgpr(SRC0, 0);
    private static final Layout VINTRP_MOVE = VINTRP_HEAD.put(IMMEDIATE, 0, 2);

    private static final Layout DS = Layout.of(Format.DS, 2, "110110", 17, 8)
            .put(IMMEDIATE, 0, 16).vgpr(SRC0, 32).vgpr(SRC1, 40).vgpr(SRC2, 48).vgpr(DST, 56);
    private static final Layout MUBUF = buffer(Layout.of(Format.MUBUF, 2, "111000", 18, 7)).flag(SLC, 17);
    private static final Layout MTBUF = buffer(Layout.of(Format.MTBUF, 2, "111010", 15, 4))
            .put(Field.DATA_FORMAT, 19, 4).put(Field.NUMBER_FORMAT, 23, 3).flag(SLC, 54);
    private static final Layout MIMG = described(Layout.of(Format.MIMG, 2, "111100", 18, 7))
            .put(Field.MASK, 8, 4).flag(Field.UNNORMALIZED, 12).flag(GLC, 13).flag(Field.ARRAY, 14).flag(SLC, 25)
            .put(SRC3, Kind.QUAD, 53, 5);

    private static final Layout FLAT = addressed(Format.FLAT, 0).put(IMMEDIATE, 0, 12).vgpr(SRC0, 32);
    private static final Layout SCRATCH = addressed(Format.SCRATCH, 1).put(IMMEDIATE, Kind.SIGNED, 0, 13)
            .vgpr(SRC0, 32);
    private static final Layout SCRATCH_VECTOR = SCRATCH.fix(48, 7, NO_SCALAR_ADDRESS);
    private static final Layout SCRATCH_SCALAR = SCRATCH.put(SRC2, 48, 7);
    private static final Layout GLOBAL = addressed(Format.GLOBAL, 2).put(IMMEDIATE, Kind.SIGNED, 0, 13).vgpr(SRC0, 32);
    private static final Layout GLOBAL_VECTOR = GLOBAL.fix(48, 7, NO_SCALAR_ADDRESS);
    private static final Layout GLOBAL_SCALAR = GLOBAL.put(SRC2, 48, 7);

    private static final Layout EXPORT = Layout.of(Format.EXPORT, 2, "110001", 0, 0)
            .put(Field.MASK, 0, 4).put(Field.TARGET, 4, 6)
            .flag(Field.COMPRESSED, 10).flag(Field.DONE, 11).flag(Field.VALID_MASK, 12)
            .vgpr(SRC0, 32).vgpr(SRC1, 40).vgpr(SRC2, 48).vgpr(SRC3, 56);

    /** Each layout comes before those whose fixed bits it also matches. */
    private static final List<Layout> RECOGNIZED = List.of(
            VOP1_SDWA, VOP1_DPP, VOP1, VOPC_SDWA, VOPC, VOP2_SDWA, VOP2_DPP, VOP2, SOP1, SOPC, SOPP, SOPK, SOP2,
            SMEM_BOTH, SMEM_IMMEDIATE, SMEM_REGISTER, VOP3P, VOP3, VINTRP, DS, MUBUF, MTBUF, MIMG,
            FLAT, SCRATCH_VECTOR, SCRATCH_SCALAR, GLOBAL_VECTOR, GLOBAL_SCALAR, EXPORT);
    // spotless:on

    private Layouts() {}

    private static Layout subDword(Layout head) {
        return head.extend(Format.SDWA, SDWA_MARKER)
                .put(SRC0, Kind.SUB_DWORD, 32, 8)
                .put(Field.SRC0_SELECT, 48, 3)
                .bit(Field.SIGN_EXTEND, 0, 51)
                .bit(NEG, 0, 52)
                .bit(ABS, 0, 53);
    }

    private static Layout secondSubDword(Layout head) {
        return head.put(SRC1, Kind.SUB_DWORD, 9, 8)
                .put(Field.SRC1_SELECT, 56, 3)
                .bit(Field.SIGN_EXTEND, 1, 59)
                .bit(NEG, 1, 60)
                .bit(ABS, 1, 61);
    }

    private static Layout selectedResult(Layout head) {
        return head.put(Field.DST_SELECT, 40, 3)
                .put(Field.DST_UNUSED, 43, 2)
                .flag(CLAMP, 45)
                .put(Field.OUTPUT_MODIFIER, 46, 2);
    }

    private static Layout crossLane(Layout head) {
        return head.extend(Format.DPP, DPP_MARKER)
                .vgpr(SRC0, 32)
                .put(Field.DPP_CONTROL, 40, 9)
                .flag(Field.BOUND_CONTROL, 51)
                .bit(NEG, 0, 52)
                .bit(ABS, 0, 53)
                .put(Field.BANK_MASK, 56, 4)
                .put(Field.ROW_MASK, 60, 4);
    }

    private static Layout threeSources(Layout head) {
        return head.put(DST, Kind.RESULT, 0, 8)
                .flag(CLAMP, 15)
                .put(SRC0, 32, 9)
                .put(SRC1, 41, 9)
                .put(SRC2, 50, 9)
                .put(NEG, 61, 3);
    }

    private static Layout described(Layout head) {
        return head.vgpr(SRC0, 32).vgpr(SRC1, 40).vgpr(DST, 40).put(SRC2, Kind.QUAD, 48, 5);
    }

    private static Layout buffer(Layout head) {
        return described(head)
                .put(IMMEDIATE, 0, 12)
                .flag(Field.OFFSET_ENABLED, 12)
                .flag(Field.INDEXED, 13)
                .flag(GLC, 14)
                .put(SRC3, 56, 8);
    }

    private static Layout addressed(Format format, int segment) {
        return Layout.of(format, 2, "110111", 18, 7)
                .fix(14, 2, segment)
                .flag(GLC, 16)
                .flag(SLC, 17)
                .vgpr(SRC1, 40)
                .vgpr(DST, 56);
    }

    /** The layout that these bits have, before {@link #forOpcode} narrows it. */
    static @Nullable Layout recognize(long bits) {
        for (Layout layout : RECOGNIZED) {
            if (layout.matches(bits)) {
                return layout;
            }
        }
        return null;
    }

    /** The variant of a layout for the few opcodes that use its bits in their own way. */
    static Layout forOpcode(Layout layout, Opcode opcode) {
        if (layout == VOP3) {
            return opcode.type(CARRY) == OperandType.NONE ? VOP3 : VOP3_CARRY;
        }
        if (layout == VOP2 && opcode.has(Trait.NARROW)) {
            return opcode.has(Trait.COMMUTES) ? MADAK : MADMK;
        }
        if (layout == VOP3P && opcode.type(SRC2) == OperandType.NONE) {
            return VOP3P_BINARY;
        }
        return opcode == Opcode.V_INTERP_MOV_F32
                ? VINTRP_MOVE
                : opcode == Opcode.S_SETREG_IMM32_B32 ? SOPK_LITERAL : layout;
    }

    static Layout of(Instruction instruction) {
        Format own = instruction.opcode().format();
        Layout layout = switch (instruction.format()) {
            case SOP1 -> SOP1;
            case SOP2 -> SOP2;
            case SOPK -> SOPK;
            case SOPC -> SOPC;
            case SOPP -> SOPP;
            case SMEM -> scalarMemory(instruction);
            case VOP1 -> VOP1;
            case VOP2 -> VOP2;
            case VOPC -> VOPC;
            case VOP3 -> VOP3;
            case VOP3P -> VOP3P;
            case SDWA -> own == Format.VOP1 ? VOP1_SDWA : own == Format.VOP2 ? VOP2_SDWA : VOPC_SDWA;
            case DPP -> own == Format.VOP1 ? VOP1_DPP : VOP2_DPP;
            case VINTRP -> VINTRP;
            case DS -> DS;
            case MUBUF -> MUBUF;
            case MTBUF -> MTBUF;
            case MIMG -> MIMG;
            case FLAT -> FLAT;
            case GLOBAL -> instruction.has(SRC2) ? GLOBAL_SCALAR : GLOBAL_VECTOR;
            case SCRATCH -> instruction.has(SRC2) ? SCRATCH_SCALAR : SCRATCH_VECTOR;
            case EXPORT -> EXPORT;
        };
        return forOpcode(layout, instruction.opcode());
    }

    private static Layout scalarMemory(Instruction instruction) {
        if (instruction.has(SRC1)) {
            return instruction.has(IMMEDIATE) ? SMEM_BOTH : SMEM_REGISTER;
        }
        return instruction.has(SRC0) ? SMEM_IMMEDIATE : SMEM_REGISTER;
    }

    /** What VOP3 adds to the number of an opcode from a 32-bit format. */
    static int vop3Base(Format own) {
        return own == Format.VOP1 ? 320 : own == Format.VOP2 ? 256 : 0;
    }
}
