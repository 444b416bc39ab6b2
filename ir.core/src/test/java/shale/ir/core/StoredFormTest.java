package shale.ir.core;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shale.ir.api.Shader;
import shale.ir.api.opcode.OpcodeTable;
import shale.ir.api.source.CompileException;
import shale.ir.core.edit.Cloner;
import shale.ir.core.store.BinaryForm;
import shale.ir.core.store.TextForm;

class StoredFormTest {
    private static String everyForm() throws IOException {
        return Files.readString(Path.of("src/test/resources/every-form.ir"));
    }

    private static List<Shader> parse(String text) {
        return TextForm.parse("test.ir", text, OpcodeTable.BUILT_IN);
    }

    private static List<Shader> read(byte[] bytes) {
        return BinaryForm.read("test.irb", bytes, OpcodeTable.BUILT_IN);
    }

    @Test
    void everyFormSurvivesPrintingWritingAndCloning() throws IOException {
        List<Shader> stages = parse(everyForm());
        assertEquals(everyForm(), TextForm.print(stages));
        assertEquals(everyForm(), TextForm.print(read(BinaryForm.write(stages))));
        assertEquals(
                everyForm(), TextForm.print(stages.stream().map(Cloner::copy).toList()));
    }

    @Test
    void aFileSavedOnWindowsReadsTheSame() throws IOException {
        assertEquals(
                everyForm(),
                TextForm.print(
                        parse("\ufeff" + everyForm().replace("\n", "\r\n").strip())));
    }

    @Test
    void everyTruncationAndFlippedByteOfABinaryIsRefused() throws IOException {
        byte[] bytes = BinaryForm.write(parse(everyForm()));
        for (int at = 0; at < bytes.length; at++) {
            byte[] cut = Arrays.copyOf(bytes, at);
            byte[] flipped = bytes.clone();
            flipped[at] ^= 0x10;
            assertThrows(CompileException.class, () -> read(cut));
            assertThrows(CompileException.class, () -> read(flipped));
        }
    }

    @Test
    void mangledTextGivesADiagnosticOrValidIr() throws IOException {
        String[] words = everyForm().split("(?<=[ \\n=:(])|(?=[ \\n=:),])", 0);
        Random random = new Random(3);
        int refused = 0;
        for (int i = 0; i < 4000; i++) {
            String[] mangled = words.clone();
            int at = random.nextInt(words.length);
            int from = random.nextInt(words.length);
            // A word of the same kind gets past the parser more often.
            for (int tries = 0; tries < 50 && i % 2 == 0 && words[from].charAt(0) != words[at].charAt(0); tries++) {
                from = random.nextInt(words.length);
            }
            mangled[at] = words[from];
            try {
                String printed = TextForm.print(parse(String.join("", mangled)));
                assertTrue(printed.contains("shader fragment") || printed.contains("shader compute"));
            } catch (CompileException expected) {
                refused++;
            }
        }
        assertTrue(refused > 1000);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            %a:32 = fadd 1.0:32, 1.0:16 | 3:1: error: an operand of fadd cannot have 16 bits
            %a:32 = fadd 1.0:32 | fadd cannot take 1 operands
            %a:32 = fudge 1 | 3:9: error: there is no opcode 'fudge'
            %a:32 = ineg %b | 3:14: error: no such value
            %a:8 = ineg 256:8 | does not fit 8 bits
            %a:32 = f2f16 1.0 | needs a result of its size
            break | cannot end in 'break'
            if true:1 {; %a:32 = ineg 1; }; %b:32 = ineg %a | 6:2: error: an operand was removed, or is not in scope
            %a:32 = if true:1 {; yield 1; } | must give 1 values, not 0
            store_shared address=0 | store_shared needs its data
            demote condition=true:1 | for fragment shaders only
            %p = deref_cast 0:64 uint32 align_mul=12 | align_mul must be a power of two
            %p = deref_cast 0:64 uint32 align_mul=16 align_offset=16 | align_mul must be a power of two
            %p = deref_cast 0:64 uint32 align_offset=4 | or both must be zero
            %p = deref_cast 0:64 uint32; %q:32 = ineg %p | only derefs and intrinsics can use a deref
            """)
    void wrongIrGetsALocatedError(String body, String message) {
        String text = "shader compute\n{\n" + body.replace(";", "\n") + "\n}";
        String actual = assertThrows(CompileException.class, () -> parse(text)).getMessage();
        assertTrue(actual.contains(message), actual);
    }

    @Test
    void aLaterVersionIsNamed() {
        assertTrue(assertThrows(CompileException.class, () -> parse("shale_ir 2\n"))
                .getMessage()
                .contains("reads version 1"));
    }
}
