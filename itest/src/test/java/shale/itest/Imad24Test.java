package shale.itest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shale.ir.api.compiler.CompileRequest;
import shale.ir.api.compiler.CompiledStage;
import shale.ir.core.store.TextForm;

/** Where the 24-bit multiply is used on gfx900, and where it must not be. */
class Imad24Test {
    private static CompiledStage compile(String declarations, String body, String enabled) {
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
        CompileRequest request = Fixture.request("gfx900")
                .source("a.comp", source)
                .set("lower.imad24.enabled", enabled)
                .build();
        return Fixture.compiler().compile(request).stages().get(0);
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
        String listing = compile(declarations, value, "true").listing();
        assertEquals(
                narrow, Pattern.compile("v_m(ul|ad)_i32_i24").matcher(listing).find(), listing);
        CompiledStage off = compile(declarations, value, "false");
        assertFalse(Pattern.compile("imul24|imad24")
                .matcher(TextForm.dump(off.shader()))
                .find());
        // Selection narrows a full multiply by itself where it proves the operands small, which it cannot for an index.
        if (value.startsWith("first")) {
            assertTrue(off.listing().contains("v_mul_lo_u32") && !off.listing().contains("_i24"), off.listing());
        }
    }
}
