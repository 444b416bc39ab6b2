package shale.backend.gcn.lower;

import shale.isa.gcn.Chip;
import shale.isa.gcn.Field;
import shale.isa.gcn.Format;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.OperandType;
import shale.isa.gcn.Operands;

/**
 * Chooses the shortest encoding that an instruction's registers allow.
 *
 * <pre>
 * before: v_mad_f32 v0, v1, s2, v0;  s_cmp_lt_u32 s0, 1000
 * after:  v_mac_f32 v0, s2, v1;      s_cmpk_lt_u32 s0, 1000
 * </pre>
 */
final class Encodings {
    /** How far a comparison's number in SOPK is from its number in SOPC. */
    private static final int COMPARE_SHIFT = Opcode.S_CMPK_EQ_I32.number() - Opcode.S_CMP_EQ_I32.number();

    private Encodings() {}

    static void shorten(Instruction instruction) {
        switch (instruction.format()) {
            case SOP1, SOP2, SOPC -> shortenScalar(instruction);
            case VOP1, VOP2, VOPC -> fitVector(instruction);
            case VOP3 -> formMac(instruction);
            default -> {}
        }
    }

    private static void fitVector(Instruction instruction) {
        Opcode opcode = instruction.opcode();
        if (hasModifiers(instruction) || !masksAreVcc(instruction)) {
            instruction.format(Format.VOP3);
        } else if (instruction.has(Field.SRC1)
                && !Operands.isVector(instruction.source(1))
                && opcode != Opcode.V_MADMK_F32
                && opcode != Opcode.V_MADMK_F16) {
            Opcode commuted = opcode.commuted();
            if (commuted != null && Operands.isVector(instruction.source(0))) {
                rebuild(instruction, commuted, true);
            } else {
                instruction.format(Format.VOP3);
            }
        }
    }

    private static void formMac(Instruction instruction) {
        boolean second = Operands.isVector(instruction.source(1));
        if (instruction.opcode() == Opcode.V_MAD_F32
                && instruction.source(2) == instruction.get(Field.DST)
                && !hasModifiers(instruction)
                && (second || Operands.isVector(instruction.source(0)))) {
            rebuild(instruction, Opcode.V_MAC_F32, !second);
        }
    }

    private static boolean hasModifiers(Instruction instruction) {
        return instruction.has(Field.ABS)
                || instruction.has(Field.NEG)
                || instruction.has(Field.CLAMP)
                || instruction.has(Field.OUTPUT_MODIFIER)
                || instruction.has(Field.OP_SEL);
    }

    private static boolean masksAreVcc(Instruction instruction) {
        return isVccIfMask(instruction, Field.DST)
                && isVccIfMask(instruction, Field.CARRY)
                && isVccIfMask(instruction, Field.SRC2);
    }

    private static boolean isVccIfMask(Instruction instruction, Field field) {
        return instruction.opcode().type(field) != OperandType.MASK || instruction.get(field) == Operands.VCC;
    }

    /** Changes the opcode of an instruction that has no modifiers. */
    private static void rebuild(Instruction instruction, Opcode opcode, boolean exchange) {
        int destination = instruction.get(Field.DST);
        int carry = instruction.get(Field.CARRY);
        int literal = instruction.get(Field.LITERAL);
        int first = instruction.source(exchange ? 1 : 0);
        int second = instruction.source(exchange ? 0 : 1);
        int third = instruction.source(2);
        instruction.reset(opcode).operands(destination, first, second, third);
        instruction.set(Field.CARRY, carry).set(Field.LITERAL, literal);
    }

    /** Moves a literal of 16 bits into the instruction's own word. */
    static void shortenScalar(Instruction instruction) {
        if (!instruction.hasLiteral()) {
            return;
        }
        Opcode opcode = instruction.opcode();
        int literal = instruction.get(Field.LITERAL);
        int destination = instruction.get(Field.DST);
        int other = instruction.source(instruction.source(0) == Operands.LITERAL ? 1 : 0);
        boolean signed = literal == (short) literal;
        Opcode shorter = null;
        if (opcode == Opcode.S_MOV_B32 && signed) {
            shorter = Opcode.S_MOVK_I32;
        } else if (opcode == Opcode.S_ADD_I32 && signed && other == destination) {
            shorter = Opcode.S_ADDK_I32;
        } else if (opcode == Opcode.S_MUL_I32 && signed && other == destination) {
            shorter = Opcode.S_MULK_I32;
        } else if (opcode.format() == Format.SOPC
                && opcode.number() <= Opcode.S_CMP_LE_U32.number()
                && Operands.isScalarRegister(instruction.source(0))
                && (opcode.number() < Opcode.S_CMP_EQ_U32.number() ? signed : literal == (char) literal)) {
            shorter = Opcode.find(Format.SOPK, opcode.number() + COMPARE_SHIFT, Chip.GFX803);
        }
        if (shorter != null) {
            instruction.reset(shorter).operands(destination, other).set(Field.IMMEDIATE, (char) literal);
        }
    }
}
