package shale.frontend.glsl;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import shale.ir.api.source.CompileException;
import shale.ir.api.source.Diagnostic;

class DiagnosticsTest {
    private static List<Integer> errorLines(String text) {
        return Request.fragment(text).errors().stream()
                .map(error -> error.location().line())
                .toList();
    }

    private static List<String> notes(Diagnostic diagnostic) {
        return diagnostic.notes().stream().map(Diagnostic::toString).toList();
    }

    @Test
    void eachMistakeGivesOneError() {
        assertEquals(List.of(2, 4, 5, 7, 8, 9), errorLines("""
                flaot scale;
                void main() {
                    vec3 a = missing * scale;
                    float b = (1.0 + ;
                    a = a * b + missing;
                    int c = 1.5;
                    if (a) { b = float(c); }
                    b = a.w;
                }"""));
    }

    @Test
    void aFaultyHeaderOrMemberDoesNotMakeItsNameUnknown() {
        assertEquals(List.of(2, 3), errorLines("""
                float f(float x,) { return x; }
                struct S { float a float b; int c; };
                void main() { S s; s.c = int(f(s.b)); }"""));
    }

    @Test
    void aMissingSemicolonIsReportedWhereItBelongs() {
        Request.fragment("void main() {\n  int a = 1\n  a++;\n}").error("a.frag:3:12: error: expected ';'");
    }

    @Test
    void misspeltNamesGetASuggestion() {
        Request.fragment("void main() { float colour; color = 1.0; }").error("did you mean 'colour'?");
        Request.fragment("void main() { normalise(vec2(1)); }").error("did you mean 'normalize'?");
        Request.fragment("void main() { gl_FragCord; }").error("did you mean 'gl_FragCoord'?");
        Request.fragment("struct S { int width; } s; void main() { s.widht; }").error("did you mean 'width'?");
        Request.fragment("layout(locaton = 0) out int o; void main() {}").error("did you mean 'location'?");
    }

    @Test
    void aFailedCallListsItsCandidates() {
        Diagnostic error = Request.fragment("void f(int a) {}\nvoid f(out vec2 a) {}\nvoid main() { f(true); }")
                .error("no overload matches the call 'f(bool)'");
        assertEquals(
                List.of("a.frag:2:6: note: candidate: void f(int)", "a.frag:3:6: note: candidate: void f(out vec2)"),
                notes(error));
        Diagnostic builtIn =
                Request.fragment("void main() { cross(vec3(1), vec2(1)); }").error("no overload");
        assertTrue(notes(builtIn).get(0).contains("vec3 cross(vec3, vec3)"));
    }

    @Test
    void anErrorShowsItsMacrosAndIncludes() {
        Diagnostic error = Request.fragment("#define INNER nothing\n#define OUTER (INNER)\n#include \"a.h\"")
                .header("a.h", "int x = OUTER;")
                .error("a.h:1:9");
        assertEquals(
                List.of(
                        "a.frag:2:9: note: in the expansion of macro 'INNER', defined here",
                        "a.frag:3:9: note: in the expansion of macro 'OUTER', defined here",
                        "a.frag:4:10: note: in the file included here"),
                notes(error));
    }

    @Test
    void recursionIsShownAsItsCycle() {
        Request.fragment("void b(); void a() { b(); } void b() { a(); } void main() { a(); }")
                .error("recursion is not allowed: b -> a -> b");
    }

    /** Whatever is cut out of a shader, the frontend gives IR or errors, and never fails itself. */
    @Test
    void damagedShadersNeverCrash() {
        String[] words = """
                struct S { vec2 a ; float b [ 2 ] ; } ; layout ( std140 , binding = 1 ) uniform U { S s ; mat2 m ; } u ;
                uniform sampler2D t ; in vec2 p ; out vec4 o ; const int N = 2 ;
                float f ( inout S s , int i ) { switch ( i ) { case 0 : return s . b [ i ] ; default : s . a ++ ; } return 1. ; }
                void main ( ) { S s = u . s ; float k [ ] = { 1. , 2. } ;
                for ( int i = 0 ; i < N ; i ++ ) { if ( p . x > 0. && i != 1 ) continue ; o . xy += u . m * p * f ( s , i ) ; }
                o = p . y < 0. ? texture ( t , p ) : vec4 ( k [ 1 ] , k . length ( ) , p ) ; }""".split("\\s+", -1);
        assertEquals(1, Request.fragment(String.join(" ", words)).translate().size());
        Random random = new Random(1);
        for (int round = 0; round < 3000; round++) {
            String[] damaged = words.clone();
            damaged[random.nextInt(words.length)] = random.nextBoolean() ? "" : words[random.nextInt(words.length)];
            String text = String.join(" ", damaged);
            assertDoesNotThrow(() -> translateOrRefuse(text), text);
        }
    }

    private static void translateOrRefuse(String text) {
        try {
            Request.fragment(text).translate();
        } catch (CompileException refusal) {
            assertTrue(refusal.diagnostics().size() <= 8, refusal::getMessage);
        }
    }
}
