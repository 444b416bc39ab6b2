package shale.itest;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RunCommandTest {
    private static final int RED = 0xffff0000;
    private static final int GREEN = 0xff00ff00;
    private static final int BLACK = 0xff000000;

    @TempDir
    Path folder;

    @BeforeEach
    void writeInputs() throws IOException {
        write("add.comp", """
                #version 450
                layout(binding = 0) buffer Data { uint words[]; };
                layout(push_constant) uniform Push { uint amount; };
                void main() {
                    while (amount == 255) { words[0]++; }
                    words[gl_WorkGroupID.x] += amount;
                }
                """);
        write("flat.vert", """
                #version 450
                layout(location = 0) in vec3 position;
                layout(location = 1) in vec2 given;
                layout(location = 0) out vec2 uv;
                void main() { gl_Position = vec4(position, 1); uv = given; }
                """);
        write("colour.frag", """
                #version 450
                layout(location = 0) in vec2 uv;
                layout(location = 0) out vec4 colour;
                void main() { colour = vec4(round(uv), 0, 1); }
                """);
        write("texture.frag", """
                #version 450
                layout(binding = 1) uniform sampler2D picture;
                layout(location = 0) in vec2 uv;
                layout(location = 0) out vec4 colour;
                void main() { colour = texture(picture, uv).grba; }
                """);
        Files.write(folder.resolve("in"), new byte[] {1, 0, 0, 0, 2, 0, 0, 0});
        Files.write(folder.resolve("push"), new byte[] {5, 0, 0, 0});
        write("out", "earlier");
    }

    @ParameterizedTest
    @ValueSource(strings = {"interp", "gfx900"})
    void aKernelReadsPushConstantsFromAFileOrByName(String target) throws IOException {
        run("-t " + target + " add.comp --groups 2,1,1 --push push --buffer 0:0=in --save 0:0=out")
                .succeeded();
        assertArrayEquals(new byte[] {6, 0, 0, 0, 7, 0, 0, 0}, Files.readAllBytes(folder.resolve("out")));
        run("-t " + target + " add.comp --uniform amount=9 --buffer 0:0=in --save 0:0=out")
                .succeeded();
        assertArrayEquals(new byte[] {10, 0, 0, 0, 2, 0, 0, 0}, Files.readAllBytes(folder.resolve("out")));
    }

    @Test
    void aWritePastABufferIsDroppedWithAWarning() {
        Outcome outcome = run("-t interp add.comp --groups 3 --push push --buffer 0:0=in");
        outcome.succeeded();
        assertTrue(outcome.errors().contains("warning: writes past the 8 bytes of buffer 0:0"), outcome.errors());
    }

    @ParameterizedTest
    @ValueSource(strings = {"interp", "gfx900"})
    void aPairRendersAPictureThatAnotherCanSample(String target) throws IOException {
        run("-t " + target + " flat.vert colour.frag --size 2x2 -o first.png").succeeded();
        assertArrayEquals(new int[] {BLACK, RED, GREEN, RED | GREEN}, pixels("first.png"));
        run("-t " + target + " flat.vert texture.frag --size 2x2 --image 0:1=first.png -o second.png")
                .succeeded();
        assertArrayEquals(new int[] {BLACK, GREEN, RED, RED | GREEN}, pixels("second.png"));
    }

    @Test
    void theDepthTestKeepsTheNearerTriangle() throws IOException {
        write("mesh", """
                -1 -1 0.2  1 0
                 3 -1 0.2  1 0
                -1  3 0.2  1 0

                -1 -1 0.8  0 1
                 3 -1 0.8  0 1
                -1  3 0.8  0 1
                """);
        run("-t interp flat.vert colour.frag --size 1x1 --vertices mesh -o last.png")
                .succeeded();
        run("-t interp flat.vert colour.frag --size 1x1 --vertices mesh --depth-test -o nearest.png")
                .succeeded();
        assertArrayEquals(new int[] {GREEN}, pixels("last.png"));
        assertArrayEquals(new int[] {RED}, pixels("nearest.png"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 | at 0:0, but none is bound | -t interp add.comp --buffer 0:1=in --save 0:1=out
            1 | at 0:0, but none is bound | -t gfx900 add.comp --buffer 0:1=in --save 0:1=out
            1 | within 1000 steps         | -t interp add.comp --uniform amount=255 --max-steps 1000 --buffer 0:0=in --save 0:0=out
            1 | within 1000 steps         | -t gfx900 add.comp --uniform amount=255 --max-steps 1000 --buffer 0:0=in --save 0:0=out
            1 | cannot read absent        | -t interp add.comp --buffer 0:0=absent --save 0:0=out
            1 | no uniform                | -t interp add.comp --uniform amuont=1 --buffer 0:0=in --save 0:0=out
            1 | is not an integer         | -t interp add.comp --uniform amount=1.5 --buffer 0:0=in --save 0:0=out
            1 | is not a PNG              | -t interp flat.vert texture.frag --image 0:1=in -o out
            1 | attributes take 5         | -t interp flat.vert colour.frag --vertices add.comp -o out
            2 | is not SET:BINDING        | -t interp add.comp --buffer 0=in
            2 | no --buffer or --image    | -t interp add.comp --save 0:0=out
            2 | --groups takes            | -t interp add.comp --groups 1,-2
            2 | --size takes              | -t interp flat.vert colour.frag --size 0x4 -o out
            2 | -o FILE.png               | -t interp flat.vert colour.frag
            2 | both a vertex and a       | -t interp colour.frag -o out
            2 | no simulator runs         | -t spirv add.comp
            """)
    void aFailureIsExplainedAndLeavesTheOutputAsItWas(int status, String message, String arguments) throws IOException {
        run(arguments).failed(status, message);
        assertEquals("earlier", Files.readString(folder.resolve("out")));
    }

    private Outcome run(String arguments) {
        return Fixture.shale(folder, Configurations.command("run", arguments));
    }

    private int[] pixels(String name) throws IOException {
        BufferedImage picture = ImageIO.read(folder.resolve(name).toFile());
        return picture.getRGB(0, 0, picture.getWidth(), picture.getHeight(), null, 0, picture.getWidth());
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }
}
