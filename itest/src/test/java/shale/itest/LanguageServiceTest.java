package shale.itest;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shale.ir.api.editor.Cursor;
import shale.ir.api.editor.Document;
import shale.ir.api.editor.Entity;
import shale.ir.api.editor.LanguageService;
import shale.ir.api.service.Environment;
import shale.ir.api.service.IncludeResolver;

/** The GLSL language service. In a sample, {@code $} stands for the cursor. */
class LanguageServiceTest {
    private static final String DECLARATIONS = """
            #version 450
            #define TWICE(a) ((a) + (a))
            struct Light { vec3 colour; float power; };
            layout(location = 0) in vec2 uv;
            layout(binding = 1) uniform Scene { Light lights[2]; };
            float shade(float x);
            float shade(vec2 p, out int n) { float hidden = p.x; n = 1; return hidden; }
            float shade(float x) { return x; }
            """;

    private final LanguageService service = Fixture.host().service(LanguageService.class);

    private static Document document(String name, String text) {
        return new Document(
                name, text.replace("$", ""), null, Environment.ANY, Map.of(), IncludeResolver.NONE, () -> false);
    }

    private static Cursor cursor(String text) {
        String[] lines = text.substring(0, text.indexOf('$')).split("\n", -1);
        return new Cursor(lines.length, lines[lines.length - 1].length() + 1);
    }

    private static String inMain(String statements) {
        return DECLARATIONS + "void main() { " + statements;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            vec2 a = u$v; }                       | layout(location = 0) in vec2 uv   | 4:30
            int uv = 1; { uv$++; } }              | int uv                            | 9:19
            { int uv; } $uv                       | layout(location = 0) in vec2 uv   | 4:30
            int u$v; }                            | int uv                            | 9:19
            struct S { int u$v; }; }              | int uv                            | 9:30
            lights[0].pow$er                      | float power                       | 3:35
            uv.y$x; }                             | vec2 yx                           | none
            sha$de(1.0); }                        | float shade(float x)              | 8:7
            int n; sha$de(uv, n); }               | float shade(vec2 p, out int n)    | 7:7
            TWI$CE(uv); }                         | #define TWICE(a) ((a) + (a))      | 2:9
            TWICE(u$v); }                         | layout(location = 0) in vec2 uv   | 4:30
            float a = * u$v; }                    | layout(location = 0) in vec2 uv   | 4:30
            gl_Frag$Coord; }                      | in vec4 gl_FragCoord              | none
            /* u$v */ }                           | none                              | none
            lights[0].u$v; }                      | none                              | none
            } int set; layout(s$et = 0) uniform;  | none                              | none
            hid$den; }                            | none                              | none
            """)
    void findsWhatANameMeans(String statements, String declaration, String definition) {
        String text = inMain(statements);
        Document document = document("a.frag", text);
        assertEquals(
                List.of(declaration),
                service.describe(document, cursor(text))
                        .map(Entity::declarations)
                        .orElse(List.of("none")));
        assertEquals(
                definition,
                service.definition(document, cursor(text))
                        .map(place -> place.line() + ":" + place.column())
                        .orElse("none"));
    }

    private List<String> offers(String text) {
        return service.complete(document("a.frag", text), cursor(text)).stream()
                .map(Entity::name)
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            lights[1].$                  | colour power
            shade(lights[1].po$w         | colour power
            TWICE(lights[1].$); }        | colour power
            lights.$ }                   | length
            uv.$ }                       | x y xy r g rg s t st
            unknown.$ }                  | ''
            float a = 1.$                | ''
            // u$                        | ''
            """)
    void offersExactly(String statements, String names) {
        assertEquals(names, String.join(" ", offers(inMain(statements))));
    }

    @Test
    void offersWhatTheScopeStageAndVersionHave() {
        List<String> names = offers(inMain("{ int closed; } for (int i = 0; i < 2; i++) { max($ } int later; }"));
        for (String name : "i uv lights shade Light TWICE dFdx gl_FragCoord vec3 return".split(" ")) {
            assertTrue(names.contains(name), name);
        }
        for (String name : "closed later hidden power gl_Position barrier goto float16_t".split(" ")) {
            assertFalse(names.contains(name), name);
        }
        assertFalse(offers("#version 110\nvoid main() { $").contains("texelFetch"));
    }

    @Test
    void offersLayoutQualifiersButNamesForTheirValues() {
        List<String> qualifiers = offers(DECLARATIONS + "layout(set = 0, bin$");
        assertTrue(qualifiers.contains("binding") && !qualifiers.contains("TWICE"), qualifiers::toString);
        assertTrue(offers(DECLARATIONS + "layout(set = $").contains("TWICE"));
    }

    @Test
    void answersAtEveryStageOfTyping() {
        String whole = inMain("for (int i = 0; i < 2; i++) { shade(TWICE(lights[i].power)); } }");
        for (int end = 0; end <= whole.length(); end++) {
            String text = whole.substring(0, end) + "$";
            Document document = document("a.frag", text);
            assertDoesNotThrow(
                    () -> List.of(
                            service.diagnose(document),
                            service.definition(document, cursor(text)),
                            service.complete(document, cursor(text))),
                    text);
        }
        assertEquals(List.of(), service.diagnose(document("a.frag", whole)));
    }

    @Test
    void readsAnIncludeInAStageThatSuitsIt() {
        assertEquals(List.of(), service.diagnose(document("a.glsl", "uint id() { return gl_LocalInvocationIndex; }")));
        assertEquals(
                1,
                service.diagnose(document("a.h", "uint id() { return nothing; }"))
                        .size());
    }

    @Test
    void stopsWhenCancelled() {
        Document cancelled =
                new Document("a.frag", DECLARATIONS, null, Environment.ANY, Map.of(), IncludeResolver.NONE, () -> true);
        assertThrows(CancellationException.class, () -> service.diagnose(cancelled));
    }
}
