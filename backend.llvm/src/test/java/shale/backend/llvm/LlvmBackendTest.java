package shale.backend.llvm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shale.ir.api.Shader;
import shale.ir.api.opcode.OpcodeTable;
import shale.ir.api.service.PipelineState;
import shale.ir.api.source.CompileException;
import shale.ir.core.store.TextForm;
import shale.isa.gcn.Chip;

/** The text for small shaders. The suites that run llc are among the integration tests. */
class LlvmBackendTest {
    @ParameterizedTest
    @CsvSource({"16, half, afn ", "32, float, afn ", "64, double, ''"})
    void viewsAndIntrinsicsFollowTheSize(int size, String type, String flag) {
        String text = translate(
                "",
                "%a:N = load_shared address=0 align_mul=8\n%b:N = fsqrt %a\n%c:N = iadd %b, %a\n"
                        .concat("store_shared address=8 data=%c align_mul=8\n")
                        .replace("N", Integer.toString(size)));
        String flags = ("contract " + flag).strip();
        assertTrue(text.contains("bitcast i" + size + " %t0 to " + type), text);
        assertTrue(text.contains("call " + flags + " " + type + " @llvm.sqrt.f" + size + "("), text);
        assertTrue(text.contains("bitcast " + type + " %t2 to i" + size), text);
    }

    @Test
    void anExactProductIsNotContracted() {
        String text = translate("", "%a:32 = load_shared address=0 align_mul=4\n%b:32 = exact fmul %a, 0.1\n");
        assertTrue(text.contains("= fmul float %t1, 0x3FB99999A0000000\n"), text);
    }

    @Test
    void spellsConstantsWithoutLoss() {
        assertEquals("half 0xH3C00", Term.real(1, 16).toString());
        assertEquals("double -0.0", Term.real(-0.0, 64).toString());
        assertEquals("i128 18446744073709551615", Term.integer(-1, 128).toString());
        assertEquals("i8 -1", Term.integer(0xff, 8).toString());
        assertEquals(
                "float bitcast (i32 2139095041 to float)", new Term.Literal(LlvmType.FLOAT, 0x7f800001).toString());
    }

    @Test
    void refusesRoundingTowardZero() {
        CompileException error =
                assertThrows(CompileException.class, () -> translate("float_mode 32 toward_zero\n", ""));
        assertTrue(error.getMessage().contains("toward zero"), error.getMessage());
    }

    private static String translate(String header, String body) {
        String text = "shale_ir 1\nshader compute\nshared_bytes 16\n" + header + "{\n" + body + "}\n";
        List<Shader> stages = TextForm.parse("a.ir", text, OpcodeTable.BUILT_IN);
        return LlvmBackend.translate(stages, Chip.GFX900, PipelineState.DEFAULT)
                .get(0)
                .text();
    }
}
