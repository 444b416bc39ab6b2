package shale.isa.ir3;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class AssemblyTest {
    private final Assembly assembly = new Assembly();

    @Test
    void everyOpcodeIsToldFromTheOthers() {
        for (Ir3Op op : Ir3Op.values()) {
            assertEquals(op, Ir3Op.of(op.bits()));
        }
    }

    @ParameterizedTest
    @EnumSource(Ir3Op.class)
    void randomInstructionsPrintWhatParsesBack(Ir3Op op) {
        Random random = new Random(op.ordinal());
        int printed = 0;
        for (int i = 0; i < 40_000 && printed < 25; i++) {
            long word = op.bits()
                    | (random.nextLong() & random.nextLong() & ~op.format().mask());
            String text;
            try {
                text = assembly.disassemble(word, 7);
            } catch (IllegalArgumentException reserved) {
                continue;
            }
            assertEquals(text, assembly.disassemble(assembly.assemble(text, 7), 7));
            printed++;
        }
        assertEquals(25, printed);
    }

    @Test
    void fieldsAndSlotsBuildWhatTheTextSays() {
        List<SourceSlot> slots = Format.BINARY.sources();
        long word = Alu.FULL.set(Common.DESTINATION.set(Ir3Op.ADD_U.bits(), 5), true);
        word = slots.get(0).set(word, new Source(Source.Kind.RELATIVE_CONSTANT, -3));
        word = slots.get(1).set(word, new Source(Source.Kind.IMMEDIATE, -1024));
        assertEquals(
                "(nop2) add.u r1.y, c<a0.x + -3>, -1024",
                assembly.disassemble(Format.BINARY.nops().set(word, 2), 0));
        assertEquals(new Source(Source.Kind.IMMEDIATE, -1024), slots.get(1).get(word));
        assertFalse(slots.get(1).accepts(new Source(Source.Kind.IMMEDIATE, 1024)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"add.u r0.x, r0.y, 1024", "add.u r0.x, hr0.y, r0.z", "mad.f32 r0.x, r0.x, c0.x, r0.x", "frob", ""
            })
    void whatCannotBeEncodedIsRefused(String line) {
        assertThrows(IllegalArgumentException.class, () -> assembly.assemble(line, 0));
    }

    @Test
    @Tag("outside")
    void everyWordOfTurnipsRoundTrips() throws IOException {
        int words = 0;
        try (Stream<Path> files = Files.walk(Path.of(System.getProperty("shale.shared"), "peers/a660"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                List<String> lines = Files.readAllLines(file).stream()
                        .filter(line -> line.matches("\\p{XDigit}{16}  .*"))
                        .toList();
                for (int index = 0; index < lines.size(); index++) {
                    long word = HexFormat.fromHexDigitsToLong(lines.get(index), 0, 16);
                    String text = lines.get(index).substring(18).strip();
                    assertEquals(text, assembly.disassemble(word, index), file.toString());
                    assertEquals(
                            HexFormat.of().toHexDigits(word),
                            HexFormat.of().toHexDigits(assembly.assemble(text, index)),
                            text);
                }
                words += lines.size();
            }
        }
        assertTrue(words > 90_000, words + " words");
    }
}
