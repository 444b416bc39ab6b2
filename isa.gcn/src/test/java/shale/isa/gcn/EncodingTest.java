package shale.isa.gcn;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static shale.isa.gcn.Operands.sgpr;
import static shale.isa.gcn.Operands.vgpr;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class EncodingTest {
    @ParameterizedTest
    @EnumSource
    void everyFormDecodesToWhatWasEncoded(Chip chip) {
        for (Instruction sample : Samples.of(chip)) {
            byte[] bytes = Samples.encode(sample, chip);
            Instruction decoded = Decoder.decode(bytes, bytes.length, chip).get(0);
            assertEquals(Printer.text(sample, chip), Printer.text(decoded, chip));
            assertArrayEquals(bytes, Samples.encode(decoded, chip), sample::toString);
            assertEquals(bytes.length, Integer.BYTES * sample.words());
        }
    }

    @Test
    void theEncoderRefusesWhatTheFormatCannotHold() {
        List<Instruction> unfit = List.of(
                add().set(Field.NEG, 1),
                add().set(Field.SRC1, sgpr(2)),
                add().format(Format.VOP3).constant(Field.SRC0, 1000),
                new Instruction(Opcode.V_CMP_LT_F32).operands(sgpr(4), vgpr(0), vgpr(1)),
                new Instruction(Opcode.S_LOAD_DWORD).operands(sgpr(0), sgpr(3)),
                new Instruction(Opcode.DS_READ_B32).operands(vgpr(0), vgpr(1)).set(Field.IMMEDIATE, 1 << 16),
                new Instruction(Opcode.V_ADD3_U32).operands(vgpr(0), vgpr(1), vgpr(2), vgpr(3)));
        for (Instruction instruction : unfit) {
            assertThrows(
                    IllegalArgumentException.class,
                    () -> Samples.encode(instruction, Chip.GFX803),
                    instruction::toString);
        }
    }

    @Test
    void theDecoderRefusesUnknownAndTruncatedCode() {
        assertThrows(IllegalArgumentException.class, () -> Decoder.decode(new byte[] {-1, -1, -1, -1}, 4, Chip.GFX900));
        byte[] bytes = Samples.encode(add().constant(Field.SRC0, 1000), Chip.GFX900);
        assertThrows(IllegalArgumentException.class, () -> Decoder.decode(bytes, 4, Chip.GFX900));
    }

    @Test
    void twoScalarSourcesAreIllegal() {
        Instruction instruction = add().format(Format.VOP3).set(Field.SRC0, sgpr(1));
        assertEquals(Optional.empty(), Legality.problem(instruction.set(Field.SRC1, sgpr(1)), Chip.GFX900));
        assertTrue(Legality.problem(instruction.set(Field.SRC1, sgpr(2)), Chip.GFX900)
                .isPresent());
    }

    @Test
    void aListingHasLabelsAndData() {
        Encoder encoder = new Encoder(Chip.GFX900);
        encoder.add(add().constant(Field.SRC0, Float.floatToRawIntBits(-4)));
        encoder.add(new Instruction(Opcode.S_CBRANCH_SCC1));
        encoder.patchBranch(1, 0);
        encoder.addWord(0x1234);
        assertEquals(
                ".L0:\n    v_add_f32_e32 v0, -4.0, v2\n    s_cbranch_scc1 .L0\n    .long 0x1234\n",
                Listing.of(encoder.toBytes(), 8, Chip.GFX900, ".L", Listing.Notes.NONE));
    }

    @ParameterizedTest
    @CsvSource({
        "V_CMP_LT_F32, V_CMP_GT_F32, V_CMP_NLT_F32",
        "V_CMPX_NGE_F64, V_CMPX_NLE_F64, V_CMPX_GE_F64",
        "V_CMP_EQ_F16, V_CMP_EQ_F16, V_CMP_NEQ_F16",
        "V_CMP_LE_U32, V_CMP_GE_U32, V_CMP_GT_U32",
        "V_CMP_NE_I64, V_CMP_NE_I64, V_CMP_EQ_I64",
        "S_CMP_GT_U32, S_CMP_LT_U32, S_CMP_LE_U32",
        "S_CMP_LT_I32, S_CMP_GT_I32, S_CMP_GE_I32",
        "S_CMP_LG_U64, S_CMP_LG_U64, S_CMP_EQ_U64",
        "V_SUBB_CO_U32, V_SUBBREV_CO_U32,",
        "V_LSHLREV_B32,,"
    })
    void relatives(Opcode opcode, Opcode commuted, Opcode inverted) {
        assertEquals(commuted, opcode.commuted());
        assertEquals(inverted, opcode.inverted());
    }

    private static Instruction add() {
        return new Instruction(Opcode.V_ADD_F32).operands(vgpr(0), vgpr(1), vgpr(2));
    }
}
