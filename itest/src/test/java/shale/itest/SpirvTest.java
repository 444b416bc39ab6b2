package shale.itest;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shale.ir.api.Shader;
import shale.ir.api.compiler.CompiledStage;
import shale.ir.api.service.Source;
import shale.ir.api.source.CompileException;
import shale.ir.core.store.TextForm;

/** Sends shaders out as SPIR-V and back in, which needs no outside tool. */
class SpirvTest {
    private static final String KERNEL = """
            #version 450
            #extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
            layout(local_size_x_id = 0) in;
            layout(constant_id = 1) const int COUNT = 3;
            layout(binding = 0) buffer Data { uint words[]; };
            const uint PRIMES[4] = {2u, 3u, 5u, 7u};
            shared uint tile[COUNT * 2];

            uint search(uint value) {
                for (uint i = 0u; i < 9u; i++) {
                    switch ((value + i) % 5u) {
                    case 0u: continue;
                    case 1u: value += 3u;
                    case 2u: value ^= PRIMES[i & 3u]; break;
                    default: if (value > 40u) return i;
                    }
                }
                return value;
            }

            void main() {
                uint lane = gl_LocalInvocationID.x;
                if (lane < tile.length()) tile[lane] = lane * 9u;
                barrier();
                uint high, low;
                umulExtended(lane + 0x80000000u, 77u, high, low);
                vec3 scaled = mat3(2.0) * vec3(lane, 1, tile.length());
                uint64_t wide = uint64_t(low) << (lane + 20u);
                words[lane] = search(lane * 7u) + tile[lane % 6u] + high + uint(dot(scaled, vec3(1))) + uint(wide >> 32);
            }
            """;

    @TempDir
    Path folder;

    private byte[] run(String file, String... options) throws IOException {
        Files.write(folder.resolve("in.bin"), new byte[64]);
        List<String> arguments = new ArrayList<>(
                List.of("run", "-t", "interp", file, "--validate", "--buffer", "0:0=in.bin", "--save", "0:0=out.bin"));
        arguments.addAll(List.of(options));
        Fixture.shale(folder, arguments.toArray(String[]::new)).succeeded();
        return Files.readAllBytes(folder.resolve("out.bin"));
    }

    private static byte[] module(String name, String text) {
        return Fixture.compile("spirv", name, text).code().bytes();
    }

    private static List<Shader> read(byte[] module) {
        return Fixture.compiler()
                .compile(Fixture.request("spirv")
                        .sources(List.of(new Source("test.spv", module, null)))
                        .build())
                .stages()
                .stream()
                .map(CompiledStage::shader)
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"--target-env=vulkan1.0", "--target-env=vulkan1.3", "-O0", "-g", "--set=lower.bool.size=32"})
    void aModuleRunsAsItsSourceDoesWhenSpecializedLater(String option) throws IOException {
        Files.writeString(folder.resolve("kernel.comp"), KERNEL);
        Fixture.shale(folder, "compile", "-t", "spirv", option, "-o", "kernel.spv", "kernel.comp")
                .succeeded();
        byte[] expected = run("kernel.comp", "-O0", "--spec", "0=16", "--spec", "1=5");
        assertFalse(Arrays.equals(expected, run("kernel.comp", "--spec", "0=16")));
        assertArrayEquals(expected, run("kernel.spv", "--spec", "0=16", "--spec", "1=5"));
    }

    @Test
    void namesBindingsAndQualifiersAreKept() {
        String listing = Fixture.compile("spirv", "kept.frag", """
                #version 310 es
                #extension GL_EXT_gpu_shader5 : require
                precision highp float;
                layout(set = 2, binding = 7) uniform Unused { float first; layout(row_major) mat3 second; } unused;
                layout(location = 3) in mediump vec2 shade;
                layout(location = 4) in float depth;
                layout(location = 0) out vec2 colour;
                void main() { precise float exact = depth * depth + depth; colour = vec2(shade.x * shade.y, exact); }
                """).code().listing(Set.of());
        for (String text : List.of(
                "\"Unused\"",
                "1 \"second\"",
                "DescriptorSet 2",
                "Binding 7",
                "1 Offset 16",
                "1 RowMajor",
                "Location 3",
                "RelaxedPrecision",
                "NoContraction")) {
            assertTrue(listing.contains(text), text + " is not in\n" + listing);
        }
    }

    @Test
    void floatModesAndAlignmentComeBack() {
        String text = TextForm.dump(read(module("modes.ir", """
                shader compute
                float_mode 32 toward_zero denormals specials
                {
                  %group:32 = load_built_in built_in=workgroup_id
                  %address:64 = u2u64 %group
                  %pointer = deref_cast %address uint32 align_mul=8
                  store_deref deref=%pointer data=%group write_mask=1
                }
                """)).get(0));
        assertTrue(text.contains("float_mode 32 toward_zero denormals specials") && text.contains("align_mul=8"), text);
    }

    @Test
    void whatVulkanLacksIsNamed() throws IOException {
        Files.writeString(folder.resolve("vote.comp"), """
                #version 450
                #extension GL_KHR_shader_subgroup_vote : require
                layout(binding = 0) buffer Data { bool flag; };
                void main() { flag = subgroupAny(flag); }
                """);
        Fixture.shale(folder, "compile", "-t", "spirv", "vote.comp").succeeded();
        Fixture.shale(folder, "compile", "-t", "spirv", "--target-env", "vulkan1.0", "vote.comp")
                .failed(1, "vote.comp:4:", "before Vulkan 1.1");
    }

    @Test
    void aMissingEntryPointOrCapabilityIsNamed() throws IOException {
        byte[] module = module("kernel.comp", KERNEL);
        Files.write(folder.resolve("kernel.spv"), module);
        Fixture.shale(folder, "check", "--entry", "other", "kernel.spv")
                .failed(1, "no such entry point; the module has 'main'");
        ByteBuffer.wrap(module).order(ByteOrder.LITTLE_ENDIAN).putInt(6 * Integer.BYTES, 4479);
        assertTrue(assertThrows(CompileException.class, () -> read(module))
                .getMessage()
                .contains("RayTracingKHR is not supported"));
    }

    @Test
    void everyTruncationIsRefused() {
        byte[] module = module("kernel.comp", KERNEL);
        for (int length = 0; length < module.length; length += 6) {
            byte[] cut = Arrays.copyOf(module, length);
            assertThrows(CompileException.class, () -> read(cut), length + " bytes");
        }
    }

    @Test
    void aMangledModuleGivesADiagnosticOrAShader() {
        byte[] module = module("kernel.comp", KERNEL);
        Random random = new Random(1);
        int refused = 0;
        for (int round = 0; round < 500; round++) {
            byte[] mangled = module.clone();
            IntBuffer words =
                    ByteBuffer.wrap(mangled).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
            words.put(random.nextInt(words.limit()), words.get(random.nextInt(words.limit())));
            try {
                assertEquals(1, read(mangled).size());
            } catch (CompileException expected) {
                refused++;
            }
        }
        assertTrue(refused > 250, refused + " were refused");
    }
}
