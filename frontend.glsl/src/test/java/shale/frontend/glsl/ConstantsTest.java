package shale.frontend.glsl;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import shale.ir.api.type.Type;

class ConstantsTest {
    private static final String SIZED = "#extension GL_EXT_shader_explicit_arithmetic_types : require\n";

    /** The size of an array is the one place where only a constant expression will do. */
    private static long evaluate(String declarations, String expression) {
        return Request.fragment(
                        declarations + "\nint a[" + expression + "]; out int o; void main() { o = a.length(); }")
                .stored()
                .bits();
    }

    @Test
    void builtInFunctionsAreConstant() {
        assertEquals(5, evaluate("", "int(length(vec2(3, 4)) + 0.5)"));
        assertEquals(6, evaluate("", "int(determinant(mat2(2, 0, 0, 3)))"));
        assertEquals(8, evaluate("", "bitCount(packUnorm4x8(vec4(0, 1, 0, 0)))"));
    }

    @Test
    void aggregatesAreConstant() {
        String table =
                "struct S { vec2 v; int n[2]; }; const S s[] = { S(vec2(1), int[](2, 3)), { vec2(4, 5), { 6, 7 } } };";
        assertEquals(7 + 5 + 2, evaluate(table, "s[1].n[1] + int(s[1].v.yx[0]) + s.length()"));
        assertEquals(2, evaluate(table, "s[0] == s[1] ? 1 : 2"));
    }

    @Test
    void literalsHaveTheirRadixAndWrap() {
        assertEquals(8 + 255 + 1, evaluate("", "010 + 0xfF - 0xffffffff"));
        assertEquals(44, evaluate(SIZED, "int(uint8_t(300))"));
    }

    @Test
    void aFloatLiteralIsRoundedOnce() {
        String justAboveATie = "1.00000005960464477539062500000001";
        assertEquals(
                0x3f800001,
                Request.fragment("out float o; void main() { o = " + justAboveATie + "; }")
                        .stored()
                        .bits());
    }

    @Test
    void overloadsPreferTheCheapestConversion() {
        String overloads = "int f(float x) { return 1; } int f(double x) { return 2; } out int o;";
        assertEquals(
                1,
                Request.fragment(overloads + "void main() { o = f(1); }")
                        .stored()
                        .bits());
        assertEquals(3, evaluate(SIZED, "int(min(-1, 3u))"));
    }

    @Test
    void aSizeStaysSymbolicOverSpecializationConstants() {
        String text =
                "#version 450\nlayout(constant_id = 3) const int N = 4; const int M = N * 2;\nshared int a[M + 1]; void main() { a[0] = 1; }";
        Type.Array array = (Type.Array)
                Request.variable(Request.of("a.comp", text).translate().get(0), "a")
                        .type();
        assertEquals(9, array.length());
        assertEquals(21, array.symbolicLength().evaluate(parameter -> 10));
    }
}
