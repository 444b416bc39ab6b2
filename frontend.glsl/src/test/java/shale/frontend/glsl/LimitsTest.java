package shale.frontend.glsl;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LimitsTest {
    private static Request inMain(String declarations, String body) {
        return Request.fragment("out float o; flat in int n;\n" + declarations + "\nvoid main() {" + body + "}");
    }

    /** Definitions from 1 up, in each of which {@code %1$d} is its own number and {@code %2$d} the one before. */
    private static String series(int count, String pattern) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(i -> pattern.formatted(i, i - 1))
                .collect(Collectors.joining("\n"));
    }

    @Test
    void longChainsCompile() {
        assertEquals(
                20_001,
                inMain("", "o = 1.0" + " + 1.0".repeat(20_000) + ";").stored().real(0));
        assertEquals(
                5000,
                inMain("const float c0 = 0.0;" + series(5000, "const float c%d = c%d + 1.0;"), "o = c5000;")
                        .stored()
                        .real(0));
    }

    @Test
    void nestingCompilesUpToTheLimitAndIsRefusedBeyond() {
        assertEquals(
                1,
                inMain("", "o = " + "abs(".repeat(250) + "1.0" + ")".repeat(250) + ";")
                        .stored()
                        .real(0));
        for (String opening : List.of("(", "- ", "{", "if (true) ", "o = ", "true ? o : ")) {
            inMain("", opening.repeat(50_000)).error("limit of 256 levels of nesting");
        }
        inMain("", "o" + ".x".repeat(50_000)).error("limit of 256 levels of nesting");
    }

    @Test
    void macrosThatMultiplyAreRefused() {
        inMain("#define A0\n" + series(40, "#define A%1$d A%2$d A%2$d"), "A40")
                .error("tokens, counting macro expansions");
        inMain("#define TWICE(x) x x", "TWICE(".repeat(40) + ";" + ")".repeat(40))
                .error("tokens, counting macro expansions");
    }

    @Test
    void callsThatMultiplyAreRefused() {
        inMain("void f0() {}" + series(40, "void f%1$d() { f%2$d(); f%2$d(); }"), "f40();")
                .error("operations after inlining");
    }

    @Test
    void deepCallsAndHugeCopiesAreRefused() {
        inMain("void f0() {}" + series(5000, "void f%d() { f%d(); }"), "f5000();")
                .error("levels of nesting after inlining");
        inMain("float a[1000000], b[1000000];", "a = b;").error("read whole");
    }

    @Test
    void typesThatMultiplyAreRefused() {
        inMain("struct S0 { int a; };" + series(30, "struct S%d { S%d a, b, c, d; };"), "")
                .error("limit of");
    }

    @Test
    void errorsStopAtTheLimit() {
        assertEquals(51, inMain("", "o = true;".repeat(1000)).errors().size());
    }
}
