package shale.frontend.glsl;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;

class PreprocessorTest {
    private static final String STORES_X = "out int o; void main() { o = X; }";

    /** The tokens that a text expands to, without white space. */
    private static String expanded(String text) {
        return Request.of("a.frag", text).preprocessed().replaceAll("(?m)^#.*|\\s", "");
    }

    @Test
    void argumentsExpandBeforeTheyAreSubstituted() {
        assertEquals("((1)*(1))", expanded("#define ONE 1\n#define SQUARE(x) ((x)*(x))\nSQUARE(ONE)"));
    }

    @Test
    void aMacroDoesNotExpandInsideItself() {
        assertEquals("A+B+1", expanded("#define A B+1\n#define B A+B\nA"));
        assertEquals("f(2)+1", expanded("#define f(x) f(x)+1\n#define same(x) x\nsame(f(2))"));
    }

    @Test
    void aMacroWithParametersNeedsParentheses() {
        assertEquals("f+2", expanded("#define f(x) x\nf + f\n(\n2)"));
    }

    @Test
    void pastingJoinsUnexpandedArgumentsAndRescans() {
        String macros = "#define N 4\n#define join(a,b) a##b\n#define wide(a,b) join(a,b)\n#define vec4 V\n";
        assertEquals("vecN;V;x", expanded(macros + "join(vec,N);wide(vec,N);join(,x)"));
        Request.fragment("#define join(a,b) a##b\nvoid main() { int join(x,+); }")
                .error("does not give one token");
    }

    @Test
    void conditionalsNestAndSkipWhatIsNotEvenGlsl() {
        assertEquals("b", expanded("""
                #if 1 + 2 * 3 != 7 || defined(A)
                    it's "not $ GLSL /*
                #endif */
                #  if 1 / 0
                #  else
                #  endif
                #elif !defined A && (0 && 1 / 0) == 0
                    b
                #elif
                #else
                    c
                #endif"""));
    }

    @Test
    void anUndefinedNameInAConditionIsAnErrorOnlyInEs() {
        assertEquals("b", expanded("#if A\na\n#else\nb\n#endif"));
        Request.of("a.vert", "#version 300 es\n#if A\n#endif\nvoid main() {}").error("'A' is not defined");
    }

    @Test
    void lineDirectivesRenumberAsTheVersionSays() {
        assertEquals("10,3", expanded("#version 330\n#line 10 3\n__LINE__,__FILE__"));
        assertEquals("11", expanded("#version 150\n#line 10\n__LINE__"));
        Request.fragment("#line 70 \"b.glsl\"\nvoid main() { x; }").error("b.glsl:70:15");
    }

    @Test
    void continuedLinesJoinInsideATokenAndKeepTheirNumbers() {
        assertEquals(
                12, Request.fragment("#define X 1\\\n2\n" + STORES_X).stored().bits());
        Request.fragment("void ma\\\nin() {\\\n  x; }").error("a.frag:4:3");
    }

    @Test
    void theWayAFileIsSavedDoesNotMatter() {
        String text = "#version 450\n// é ∑ \u0000\n#define X \\\n __LINE__\n" + STORES_X;
        for (String saved : List.of(text, "\uFEFF" + text, text.replace("\n", "\r\n"), text.replace("\n", "\r"))) {
            assertEquals(5, Request.of("my shadér.FRAG.glsl", saved).stored().bits());
        }
    }

    @Test
    void definesOfTheRequestComeFirst() {
        assertEquals(
                6,
                Request.fragment(STORES_X)
                        .define("X", "Y * 2")
                        .define("Y", "3")
                        .stored()
                        .bits());
    }

    @Test
    void aFileIsIncludedOnceIfItSaysSoOrHasAGuard() {
        Request request = Request.fragment("#include \"a.h\"\n#include <b.h>\n#include \"a.h\"\n" + STORES_X)
                .header("a.h", "#pragma once\n#include \"b.h\"\nconst int X = Y + 1;")
                .header("b.h", "#ifndef B\n#define B\n#include \"b.h\"\nconst int Y = 2;\n#endif");
        assertEquals(3, request.stored().bits());
    }

    @Test
    void includesThatCannotEndOrBeFoundAreNamed() {
        Request.fragment("#include \"a.h\"")
                .header("a.h", "#include \"b.h\"")
                .header("b.h", "#include \"a.h\"")
                .error("cycle: a.h -> b.h -> a.h");
        Request.fragment("#include \"c.h\"").error("cannot find the include file 'c.h'");
    }

    @Test
    void preprocessedTextCompilesAlikeAndKeepsItsPositions() {
        String text = Request.fragment("#include \"a.h\"\n#define X -MINUS 4\n" + STORES_X)
                .header("a.h", "#define MINUS -\nconst int y = 1;")
                .preprocessed();
        assertEquals(4, Request.of("b.frag", text).stored().bits());
        Request.of("b.frag", text.replace("y = 1", "y = z")).error("a.h:2:15");
    }

    @Test
    void faultyDirectivesAreLocated() {
        Request.fragment("#if 1\n").error("a.frag:2:2: error: this conditional has no '#endif'");
        Request.fragment("#error no luck").error("#error no luck");
        Request.fragment("/* open").error("a.frag:2:1: error: this comment is never closed");
        Request.fragment("#defnie A").error("did you mean 'define'?");
        Request.fragment("#define A 1\n#define A 2").error("defined again");
        Request.fragment("#version 450").error("must come first");
    }

    @Test
    void anUnknownExtensionFailsOnlyIfItIsRequired() {
        Request.fragment("#extension GL_EXT_bufer_reference : require")
                .error("did you mean 'GL_EXT_buffer_reference'?");
        assertEquals(
                1, Request.fragment("#extension GL_other : enable\n").warnings().size());
    }
}
