package shale.itest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import shale.ir.api.service.MachineCode;
import shale.ir.api.source.CompileException;
import shale.isa.ir3.Assembly;

/** What the Adreno backend's code must look like. Its results are checked beside the other targets'. */
class AdrenoTest {
    private static final String COMPUTE = """
            #version 450
            #extension GL_EXT_shader_explicit_arithmetic_types : require
            #extension GL_EXT_shader_atomic_int64 : require
            layout(local_size_x = 64) in;
            layout(binding = 0) buffer Data { uint words[64]; uint16_t shorts[64]; uint64_t wide; };
            layout(binding = 1) uniform Settings { uint scale; uint bias; };
            %s
            void main() {
                uint lane = gl_LocalInvocationID.x;
                %s
            }
            """;

    private static final String FRAGMENT = """
            #version 450
            layout(binding = 0) uniform sampler2D picture;
            layout(location = 0) in vec2 place;
            layout(location = 0) out vec4 colour;
            void main() { %s }
            """;

    @Test
    void uniformWorkGoesToThePreamble() {
        String listing = listing(compute("a660", "", "words[lane] = lane + (scale > 3u ? scale * bias : 7u);"));
        String main = listing.substring(listing.indexOf("shpe"));
        assertTrue(listing.contains("mull.u"), listing);
        assertFalse(main.contains("mull.u") || main.contains("ldc") || main.contains("sel"), listing);
    }

    @Test
    void anArrayIndexIsUsedAsItIs() {
        assertEquals(
                List.of("stib.b.untyped.1d.u32.1.imm.base0 r0.x, r0.x, 0", "end"),
                instructions(compute("a660", "", "words[lane] = lane;")));
    }

    @Test
    void a630StoresHalvesWithAtomics() {
        String statement = "shorts[lane] = uint16_t(lane);";
        assertTrue(listing(compute("a660", "", statement)).contains("stib.b.untyped.1d.u16"));
        assertTrue(listing(compute("a630", "", statement)).contains("atomic.b.or"));
    }

    @Test
    void aPlainSampleIsPrefetched() {
        assertEquals(
                List.of("bary.f (ei)r63.x, 0, r0.x", "(sy)end"),
                instructions(fragment("colour = texture(picture, place);")));
    }

    @Test
    void aDiscardedLaneSkipsLaterLoops() {
        String listing = listing(fragment("if (place.x > 1.0) discard; while (colour.x < place.y) colour.x += 1.0;"));
        assertTrue(listing.matches("(?s).*kill p0.x\\s+br p0.x.*"), listing);
    }

    @Test
    void theListingAssemblesToTheBytes() {
        MachineCode code =
                Fixture.compile("a660", "random.comp", RandomKernel.of(3)).code();
        ByteBuffer words = ByteBuffer.wrap(code.bytes()).order(ByteOrder.LITTLE_ENDIAN);
        List<String> lines = instructions(code);
        Assembly assembly = new Assembly();
        for (int i = 0; i < lines.size(); i++) {
            assertEquals(words.getLong(), assembly.assemble(lines.get(i), i), lines.get(i));
        }
    }

    @Test
    void whatTheHardwareLacksIsNamed() {
        assertRefused("", "atomicAdd(wide, 1ul);", "a660 does not support 64-bit atomics");
        assertRefused("layout(set = 5, binding = 0) buffer Far { uint far; };", "far = lane;", "limit of 5 descriptor");
        assertRefused("shared uint big[8193];", "big[words[lane]] = 1u; words[0] = big[lane];", "32768");
    }

    private static void assertRefused(String declarations, String statements, String reason) {
        String message = assertThrows(CompileException.class, () -> compute("a660", declarations, statements))
                .getMessage();
        assertTrue(message.contains(reason), message);
    }

    private static MachineCode compute(String target, String declarations, String statements) {
        return Fixture.compile(target, "test.comp", COMPUTE.formatted(declarations, statements))
                .code();
    }

    private static MachineCode fragment(String statements) {
        return Fixture.compile("a660", "test.frag", FRAGMENT.formatted(statements))
                .code();
    }

    private static String listing(MachineCode code) {
        return code.listing(Set.of());
    }

    private static List<String> instructions(MachineCode code) {
        return listing(code)
                .lines()
                .filter(line -> line.startsWith(" "))
                .map(String::strip)
                .toList();
    }
}
