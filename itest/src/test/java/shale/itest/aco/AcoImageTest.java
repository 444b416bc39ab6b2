package shale.itest.aco;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shale.isa.gcn.Chip;
import shale.isa.gcn.abi.DescriptorRange;
import shale.sim.core.Binding;
import shale.sim.core.Buffer;
import shale.sim.core.Device;
import shale.sim.core.image.Format;
import shale.sim.core.image.Image;
import shale.sim.core.image.Sampler;
import shale.sim.core.image.Shape;
import shale.sim.core.image.Texel;

/**
 * ACO's code must read the right texels, which checks the layout of image addresses and descriptors. Each texel holds
 * its own x, y, slice and level. Images are 16 texels wide and have 3 levels or 4 samples.
 */
@Tag("outside")
class AcoImageTest {
    /** Where RADV puts an image after one buffer, and the sampler that is combined with it. */
    private static final int IMAGE_OFFSET = 32;

    private static final int SAMPLER_OFFSET = 112;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1D        | LINE   |  1 | textureLod(t, 0.3, 1.0)                                                | 2 0 0 1
            1DArray   | LINE   |  5 | textureLodOffset(t, vec2(0.3, 2.6), 0.0, -2)                           | 2 0 3 0
            1DArray   | LINE   |  5 | textureGrad(t, vec2(0.3, 1.0), 0.25, 0.0)                              | 1 0 1 2
            1DArray   | LINE   |  5 | texelFetch(t, ivec2(3, 4), 1)                                          | 3 0 4 1
            1DArray   | LINE   |  5 | vec4(textureSize(t, 1), textureQueryLevels(t), 0)                      | 8 5 3 0
            2D        | PLANE  |  1 | textureGradOffset(t, vec2(0.3, 0.6), vec2(0), vec2(0, 0.125), ivec2(1, -3)) | 3 1 0 1
            2D        | PLANE  |  1 | textureGatherOffset(t, vec2(0.25, 0.5), ivec2(2, 1), 1)                | 9 9 8 8
            2DArray   | PLANE  |  5 | textureLod(t, vec3(0.3, 0.6, 9.0), 2.0)                                | 1 2 4 2
            2DArray   | PLANE  |  5 | texelFetch(t, ivec3(1, 2, 3), 2)                                       | 1 2 3 2
            2DArray   | PLANE  |  5 | vec4(textureSize(t, 2), textureQueryLevels(t))                         | 4 4 5 3
            2DShadow  | PLANE  |  1 | vec4(textureLodOffset(t, vec3(0.3, 0.6, 4.5), 0.0, ivec2(1)), textureLod(t, vec3(0.3, 0.6, 4.5), 0.0), 0, 0) | 1 0 0 0
            3D        | VOLUME |  8 | textureGrad(t, vec3(0.3, 0.6, 0.9), vec3(0, 0, 0.25), vec3(0))         | 2 4 3 1
            3D        | VOLUME |  8 | vec4(textureSize(t, 1), 0)                                             | 8 8 4 0
            Cube      | CUBE   |  6 | textureLod(t, vec3(-2.0, 0.6, 1.1), 0.0)                               | 12 5 1 0
            Cube      | CUBE   |  6 | textureGrad(t, vec3(0.1, 0.1, 1.0), vec3(0.5, 0, 0), vec3(0))          | 2 1 4 2
            CubeArray | CUBE   | 18 | textureLod(t, vec4(0.3, -1.0, 0.6, 2.0), 1.0)                          | 5 1 15 1
            CubeArray | CUBE   | 18 | vec4(textureSize(t, 0), 0)                                             | 16 16 3 0
            2DMS      | PLANE  |  1 | vec4(textureSize(t), textureSamples(t), 0)                             | 16 16 4 0
            """)
    void readsTheRightTexel(
            String type, Shape shape, int slices, String expression, String expected, @TempDir Path folder)
            throws IOException, InterruptedException {
        Files.writeString(folder.resolve("image.comp"), """
                #version 450
                layout(binding = 0) buffer Result { ivec4 result; };
                layout(binding = 1) uniform sampler%s t;
                void main() { result = ivec4(%s); }
                """.formatted(type, expression));
        for (Chip chip : Chip.values()) {
            Device device = new Device(Device.DEFAULT_STEP_LIMIT);
            Buffer result = device.bindBuffer(new Binding(0, 0, 0), new byte[16]);
            device.images().bind(new Binding(0, 1, 0), image(shape, slices, type.contains("MS")));
            device.samplers().bind(new Binding(0, 1, 0), Sampler.of(Sampler.Filter.NEAREST, Sampler.Wrap.EDGE));
            AcoProgram.compile(folder, chip, folder)
                    .get(0)
                    .dispatch(
                            device,
                            1,
                            new DescriptorRange(0, 1, DescriptorRange.Kind.IMAGE, 1, IMAGE_OFFSET),
                            new DescriptorRange(0, 1, DescriptorRange.Kind.SAMPLER, 1, SAMPLER_OFFSET));
            assertEquals(
                    expected,
                    IntStream.range(0, 4)
                            .mapToObj(word -> Long.toString(result.load(4L * word, 4)))
                            .collect(Collectors.joining(" ")),
                    chip::toString);
        }
    }

    private static Image image(Shape shape, int slices, boolean multisampled) {
        Image image = new Image(
                shape,
                Format.RGBA32F,
                16,
                shape == Shape.LINE ? 1 : 16,
                slices,
                multisampled ? 1 : 3,
                multisampled ? 4 : 1);
        for (int index = 0; index < 16 * 16 * slices * 4; index++) {
            int x = index / 4 % 16;
            int y = index / 64 % 16;
            int slice = index / 1024;
            int level = index % 4;
            image.write(x, y, slice, level, 0, Texel.of(x, y, slice, level));
        }
        return image;
    }
}
