package shale.ir.api.opcode;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the manual's opcode page equal to the table. */
class OpcodeReferenceTest {
    private static final String INTRODUCTION = """
            # Opcodes

            This page is generated from the opcode table, `shale.ir.api.opcode.Op`. After changing the table, run
            `OpcodeReferenceTest` and copy the page that it leaves in `ir.api/target`.

            Operands are `a`, `b`, `c` and `d`. In a signature, every `N` is the same bit size, `M` is a size of its own and `W`
            is any width; without a width, the opcode works on each component. Floats have 16, 32 or 64 bits, integers 8 to 64,
            booleans 1 to 32 (true is all ones), and `bits` any of those. A spelling can fix `M` or `W`: `f2f16`, `f2f16_rtz`,
            `flt32`, `b16csel`, `fdot3`, `vec4`, `b32all_iequal2`.

            Float results are correctly rounded in the shader's mode unless an error bound is given. Commutative refers to the
            first two operands.

            | Opcode | Signature | Meaning |
            |---|---|---|
            """;

    @Test
    void thePageMatchesTheTable() throws IOException {
        String page = INTRODUCTION
                + Stream.of(Op.values()).map(OpcodeReferenceTest::row).collect(Collectors.joining());
        Files.writeString(Path.of("target/opcodes.md"), page);
        assertEquals(page, Files.readString(Path.of("../docs/opcodes.md")), "copy ir.api/target/opcodes.md to docs");
    }

    private static String row(Op op) {
        Semantics semantics = op.semantics();
        String operands =
                semantics.operands().stream().map(OperandType::toString).collect(Collectors.joining(", "));
        String properties = semantics.properties().stream()
                .map(property -> property.name().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(", "));
        return "| `" + op + "` | " + operands + (op == Op.VEC ? ", ..." : "") + " → " + semantics.result() + " | "
                + op.description()
                + sentence("Undefined ", semantics.undefinedWhere())
                + sentence("Error bound: ", semantics.accuracy())
                + sentence("It is ", properties)
                + " |\n";
    }

    private static String sentence(String start, String rest) {
        return rest.isEmpty() ? "" : " " + start + rest + ".";
    }
}
