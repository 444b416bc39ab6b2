package shale.itest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shale.ir.api.compiler.CompileRequest;

/** Where the 24-bit multiply is used, and where it must not be. */
class Imad24Test {
    private static final Pattern NARROW = Pattern.compile("m(ul|ad)(_[iu]32_[iu]|\\.[su])24");

    private static String compile(String target, String declarations, String body, String enabled) {
        String source = """
                #version 450
                layout(local_size_x = 64) in;
                struct Entry { uint a, b, c; };
                layout(binding = 0) buffer Data { uint data[]; };
                %s
                void main() {
                    uint i = data[gl_LocalInvocationID.x], j = data[gl_LocalInvocationID.x + 64u];
                    data[gl_LocalInvocationID.x] = %s;
                }
                """.formatted(declarations, body);
        CompileRequest request = Fixture.request(target)
                .source("a.comp", source)
                .set("lower.imad24.enabled", enabled)
                .build();
        return Fixture.compiler().compile(request).stages().get(0).listing();
    }

    /** An entry has 12 bytes, so 699,050 of them are the most that stay under 8 MiB. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | 100    | first[i].b
            true  | 699050 | first[i].b
            false | 699051 | first[i].b
            false | ''     | first[i].b
            false | 100    | first[i].b + unsized[i].b
            true  | 100    | first[i].b + unsized[j].b
            true  | 100    | (i >> 9) * (j >> 9)
            false | 100    | (i >> 8) * (j >> 9)
            false | 100    | (i >> 9) * (j >> 8)
            true  | 100    | uint((int(i) >> 8) * (int(j) >> 8))
            false | 100    | uint((int(i) >> 7) * (int(j) >> 8))
            """)
    void onlyWhereBothOperandsMustFit(boolean narrow, String length, String value) {
        String declarations = """
                layout(binding = 1) buffer First { Entry first[%s]; };
                layout(binding = 2) buffer Second { Entry unsized[]; };
                """.formatted(length);
        for (String target : List.of("gfx900", "a660")) {
            String listing = compile(target, declarations, value, "true");
            assertEquals(narrow, NARROW.matcher(listing).find(), listing);
            String off = compile(target, declarations, value, "false");
            assertFalse(NARROW.matcher(off).find(), off);
        }
    }
}
