package shale.sim.gcn;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static shale.isa.gcn.Operands.sgpr;
import static shale.isa.gcn.Operands.vgpr;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Field;
import shale.isa.gcn.Format;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Modifiers;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.OperandType;
import shale.isa.gcn.Operands;
import shale.isa.gcn.abi.FloatMode;
import shale.sim.core.Buffer;

class ArithmeticTest {
    @ParameterizedTest
    @CsvSource({
        // Mode c0 rounds to nearest and flushes 32-bit denormals; f0 keeps them; cf rounds toward zero.
        "V_ADD_F32, c0, 3f800000, 33c00000, 0, 3f800001",
        "V_ADD_F32, cf, 3f800000, 33c00000, 0, 3f800000",
        "V_SUB_F32, cf, 3f800000, 00800000, 0, 3f7fffff",
        "V_ADD_F32, c0, 00000001, 00000001, 0, 0",
        "V_ADD_F32, f0, 00000001, 00000001, 0, 2",
        "V_MUL_F32, cf, 7f000000, 7f000000, 0, 7f7fffff",
        "V_FMA_F32, c0, 3f800001, 3f800001, bf800002, 28800000",
        "V_MAD_F32, c0, 3f800001, 3f800001, bf800002, 0",
        "V_MAD_F32, f0, 00000001, 3f800000, 0, 0",
        "V_MIN_F32, c0, 0, 80000000, 0, 80000000",
        "V_MAX_F32, c0, 7fc00000, bf800000, 0, bf800000",
        "V_FRACT_F32, c0, b0000000, 0, 0, 3f7fffff",
        "V_CUBESC_F32, c0, 40000000, 0, 3f800000, bf800000",
        "V_CVT_F16_F32, c0, 477ff000, 0, 0, 7c00",
        "V_CVT_F16_F32, cf, 477ff000, 0, 0, 7bff",
        "V_CVT_F16_F32, c0, 33c00000, 0, 0, 2",
        "V_CVT_PKRTZ_F16_F32, c0, 3f801fff, c0000000, 0, c0003c00",
        "V_CVT_U32_F32, c0, bf800000, 0, 0, 0",
        "V_CVT_F32_U32, cf, ffffffff, 0, 0, 4f7fffff",
        "V_PK_ADD_F16, c0, 3c004000, 3c003c00, 0, 40004200",
        "V_PK_ASHRREV_I16, c0, 00010004, 80000100, 0, c0000010",
        "V_ADD_F64, cf, 3ff0000000000000, b000000000000000, 0, 3fefffffffffffff",
        "V_FREXP_EXP_I32_F64, c0, 1, 0, 0, fffffbcf",
        "V_MUL_I32_I24, c0, 01ffffff, 2, 0, fffffffe",
        "V_MUL_HI_U32, c0, ffffffff, ffffffff, 0, fffffffe",
        "V_MAD_U64_U32, c0, ffffffff, ffffffff, 1, fffffffe00000002",
        "V_BFE_I32, c0, 00000f00, 8, 4, ffffffff",
        "V_PERM_B32, c0, 11223344, 55668899, 0c080400, 00ff4499",
        "V_FFBH_I32, c0, fffff000, 0, 0, 14",
        "V_CMP_NLT_F32, c0, 7fc00000, 0, 0, 1",
        "V_CMP_LT_I16, c0, 8000, 1, 0, 1",
        "V_CMP_LT_U64, c0, 8000000000000000, 1, 0, 0",
        "V_CMP_CLASS_F32, c0, 80000001, 10, 0, 1",
        "S_BFE_I32, c0, 00000f00, 00040008, 0, ffffffff",
        "S_LSHL_B64, c0, 1, 61, 0, 200000000",
        "S_ORN2_B32, c0, 1, ffff00ff, 0, ff01",
        "S_FLBIT_I32_B32, c0, 0, 0, 0, ffffffff"
    })
    void computes(Opcode opcode, String mode, String a, String b, String c, String expected) {
        TestProgram program = new TestProgram(Chip.GFX900).openBuffer();
        program.add(TestProgram.of(Opcode.S_SETREG_IMM32_B32, Operands.NONE, Operands.LITERAL)
                .set(Field.LITERAL, (int) hex(mode))
                .set(Field.IMMEDIATE, FloatMode.field(0, 8)));
        int first = opcode.format().isScalarAlu() ? sgpr(2) : vgpr(2);
        boolean compares = opcode.format() == Format.VOPC;
        int result = compares ? Operands.VCC : first + 6;
        Instruction instruction = TestProgram.of(opcode, result);
        instruction.set(Field.CARRY, opcode.type(Field.CARRY) == OperandType.NONE ? Operands.NONE : Operands.VCC);
        for (int source = 0; source < opcode.sourceCount(); source++) {
            long bits = hex(List.of(a, b, c).get(source));
            program.move(first + 2 * source, (int) bits).move(first + 2 * source + 1, (int) (bits >> 32));
            instruction.set(Field.source(source), first + 2 * source);
        }
        program.move(result + 1, 0).add(instruction);
        program.add(Opcode.V_MOV_B32, vgpr(0), result).add(Opcode.V_MOV_B32, vgpr(1), result + 1);
        assertEquals(
                Long.toHexString(hex(expected)),
                Long.toHexString(program.store(Opcode.BUFFER_STORE_DWORDX2, vgpr(0))
                        .run(1)
                        .load(0, 8)));
    }

    @ParameterizedTest
    @CsvSource({"GFX803, 0x0000000a", "GFX900, 0x1234000a"})
    void onlyGfx900KeepsTheOtherHalf(Chip chip, int expected) {
        int two = Operands.ZERO + 2;
        TestProgram program = new TestProgram(chip)
                .openBuffer()
                .move(vgpr(1), 0x12345678)
                .add(Opcode.V_MAD_U16, vgpr(1), two, two + 2, two);
        assertEquals(
                expected,
                program.store(Opcode.BUFFER_STORE_DWORD, vgpr(1)).run(1).load(0, 4));
    }

    @Test
    void selectsReadAndWritePartsOfRegisters() {
        Instruction move = TestProgram.of(Opcode.V_MOV_B32, vgpr(1), vgpr(1))
                .format(Format.SDWA)
                .set(Field.SRC0_SELECT, Modifiers.SELECT_BYTE + 1)
                .set(Field.SIGN_EXTEND, 1)
                .set(Field.DST_SELECT, Modifiers.SELECT_WORD + 1)
                .set(Field.DST_UNUSED, Modifiers.UNUSED_PRESERVE);
        TestProgram program = new TestProgram(Chip.GFX803)
                .openBuffer()
                .move(vgpr(1), 0x12348078)
                .add(move);
        assertEquals(
                0xff808078L,
                program.store(Opcode.BUFFER_STORE_DWORD, vgpr(1)).run(1).load(0, 4));
    }

    @Test
    void wavesMeetAtABarrier() {
        Buffer result = new TestProgram(Chip.GFX900)
                .openBuffer()
                .add(Opcode.DS_WRITE_B32, Operands.NONE, vgpr(15), vgpr(0))
                .control(Opcode.S_WAITCNT, 0)
                .control(Opcode.S_BARRIER, 0)
                .add(TestProgram.of(Opcode.V_XOR_B32, vgpr(1), Operands.NONE, vgpr(15))
                        .constant(Field.SRC0, 512))
                .add(Opcode.DS_READ_B32, vgpr(1), vgpr(1))
                .control(Opcode.S_WAITCNT, 0)
                .store(Opcode.BUFFER_STORE_DWORD, vgpr(1))
                .run(128);
        for (int invocation = 0; invocation < 128; invocation++) {
            assertEquals(invocation ^ 64, result.load(8L * invocation, 4));
        }
    }

    private static long hex(String digits) {
        return Long.parseUnsignedLong(digits, 16);
    }
}
