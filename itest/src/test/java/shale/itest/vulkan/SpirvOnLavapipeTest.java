package shale.itest.vulkan;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shale.ir.api.Placement;
import shale.ir.api.Shader;
import shale.ir.api.Space;
import shale.ir.api.Stage;
import shale.ir.api.compiler.CompileRequest;
import shale.ir.api.type.BaseType;
import shale.itest.Corpus;
import shale.itest.Fixture;
import shale.itest.SharedKernel;
import shale.itest.Tools;
import shale.launcher.run.LoadedProgram;
import shale.launcher.run.Reference;
import shale.launcher.run.Scalars;
import shale.launcher.run.SeededInputs;
import shale.sim.core.Binding;
import shale.sim.core.Device;
import shale.sim.core.Vertex;
import shale.sim.core.image.Format;
import shale.sim.core.image.Image;
import shale.sim.core.raster.Topology;

/** Runs the modules of {@code -t spirv} on a real Vulkan driver. */
@Tag("outside")
class SpirvOnLavapipeTest {
    private static final int SAMPLE = 40;
    private static final int SIDE = 32;
    private static final int VERTICES = 12;
    private static final double TOLERANCE = 1e-2;

    /** Rounding can move an edge or a step, so this share of the channels that are drawn may differ. */
    private static final double STRAY_SHARE = 0.02;

    /**
     * The common sine hash turns any rounding into noise. Input attachments need a render pass, references need a real
     * address, and lavapipe 22.3 lacks the rest.
     */
    private static final String NOT_DRAWN =
            "(?s).*(43758|subpassInput|buffer_reference|nonuniform_qualifier|fragment_shading_rate|fragment_shader_barycentric|sparse).*";

    @TempDir
    Path folder;

    /** The subgroup kernels need 64 lanes, which lavapipe does not have. */
    @Test
    void theKernelsGiveTheirExpectedBuffers() throws IOException {
        assertAll(SharedKernel.all().stream()
                .filter(kernel -> !kernel.name().startsWith("subgroup"))
                .map(kernel -> () -> {
                    Device device = new Device(0);
                    device.bindBuffer(new Binding(0, 0, 0), Files.readAllBytes(SharedKernel.input()));
                    try (Lavapipe gpu = new Lavapipe()) {
                        Resources resources =
                                resources(gpu, declared(kernel.source()).shaders(), device);
                        gpu.dispatch(ourModule(kernel.source()), resources);
                        kernel.check(resources.contents(new Binding(0, 0, 0)));
                    }
                }));
    }

    @Test
    void pairsRenderAsGlslcsModulesDo() throws IOException, InterruptedException {
        List<Path> pairs = Corpus.sample(SAMPLE).stream()
                .filter(program -> Corpus.files(program).size() == 2)
                .toList();
        List<Path> idle = new ArrayList<>();
        List<String> failures = new ArrayList<>();
        for (Path pair : pairs) {
            if (!compare(pair, failures)) {
                idle.add(pair.getFileName());
            }
        }
        System.out.printf(
                "%d of %d pairs drew something to compare; not %s%n", pairs.size() - idle.size(), pairs.size(), idle);
        assertEquals("", String.join("\n", failures));
        assertTrue(idle.size() <= pairs.size() / 3, idle::toString);
    }

    /** Returns whether glslc's modules drew anything, on inputs for which the interpreter finds all results defined. */
    private boolean compare(Path pair, List<String> failures) throws IOException, InterruptedException {
        List<Path> files = Corpus.files(pair);
        if ((Files.readString(files.get(0)) + Files.readString(files.get(1))).matches(NOT_DRAWN)) {
            return false;
        }
        LoadedProgram program = declared(pair);
        int seed = Reference.find(program)
                .filter(found -> !found.isPartlyUndefined())
                .map(Reference::seed)
                .orElse(-1);
        if (seed < 0) {
            return false;
        }
        double[] expected = render(program, seed, glslcsModule(files.get(0)), glslcsModule(files.get(1)));
        double[] found = render(program, seed, ourModule(files.get(0)), ourModule(files.get(1)));
        int[] defined = IntStream.range(0, expected.length)
                .filter(index -> Double.isFinite(expected[index]))
                .toArray();
        long drawn = IntStream.of(defined).filter(index -> expected[index] != 0).count();
        long strays = IntStream.of(defined)
                .filter(index -> !(Math.abs(found[index] - expected[index])
                        <= TOLERANCE * Math.max(1, Math.abs(expected[index]))))
                .count();
        if (strays > STRAY_SHARE * drawn) {
            failures.add(pair.getFileName() + ": " + strays + " of " + drawn + " channels differ");
        }
        return drawn > 0;
    }

    /** Returns every channel that the fragment stage declares, of every pixel. */
    private static double[] render(LoadedProgram program, int seed, byte[] vertexModule, byte[] fragmentModule) {
        SeededInputs inputs = new SeededInputs(program.shaders(), seed, (byte) 0);
        List<Vertex> vertices = IntStream.range(0, VERTICES)
                .mapToObj(index -> new Vertex(index, 0))
                .toList();
        vertices.forEach(vertex -> inputs.fillInputs(program.shader(Stage.VERTEX), vertex.attributes()));
        List<Scalars.Field> channels = program.shader(Stage.FRAGMENT).variables().stream()
                .filter(variable -> variable.space() == Space.OUTPUT && variable.placement() instanceof Placement.Slot)
                .flatMap(output -> Scalars.inSlots(output).stream())
                .toList();
        try (Lavapipe gpu = new Lavapipe()) {
            List<DeviceImage> targets = targets(gpu, channels);
            new Draw(
                            vertexModule,
                            fragmentModule,
                            Topology.TRIANGLES,
                            program.attributes(),
                            program.attributes().isEmpty() ? vertices.subList(0, 3) : vertices,
                            false)
                    .to(gpu, resources(gpu, program.shaders(), inputs.device()), targets);
            targets.forEach(DeviceImage::download);
            return channels.stream()
                    .flatMapToDouble(channel -> IntStream.range(0, SIDE * SIDE).mapToDouble(pixel -> {
                        int bits = targets.get(channel.offset() / 4)
                                .model()
                                .read(pixel % SIDE, pixel / SIDE, 0, 0, 0)
                                .bits(channel.offset() % 4);
                        return channel.base() == BaseType.FLOAT ? Float.intBitsToFloat(bits) : (double) bits;
                    }))
                    .toArray();
        }
    }

    private static List<DeviceImage> targets(Lavapipe gpu, List<Scalars.Field> channels) {
        int last = channels.stream()
                .mapToInt(channel -> channel.offset() / 4)
                .max()
                .orElse(0);
        return IntStream.rangeClosed(0, last)
                .mapToObj(location -> channels.stream()
                        .anyMatch(channel -> channel.offset() / 4 == location
                                && channel.base().isInteger()))
                .map(integer ->
                        new DeviceImage(gpu, Image.plane(integer ? Format.RGBA32I : Format.RGBA32F, SIDE, SIDE)))
                .toList();
    }

    private static Resources resources(Lavapipe gpu, List<Shader> declarations, Device device) {
        return new Resources(gpu, declarations, device, image -> new DeviceImage(gpu, image).upload());
    }

    private static LoadedProgram declared(Path program) {
        return Fixture.load(Corpus.request("interp", program).optimizing(false).build());
    }

    private static byte[] ourModule(Path file) {
        CompileRequest request = Fixture.request("spirv", file)
                .set("spirv.target-env", "vulkan1.2")
                .validating(false)
                .build();
        return Fixture.compiler().compile(request).stages().get(0).code().bytes();
    }

    private byte[] glslcsModule(Path file) throws IOException, InterruptedException {
        return Files.readAllBytes(Tools.glslc(folder, file, false));
    }
}
