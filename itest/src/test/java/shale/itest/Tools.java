package shale.itest;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Runs LLVM's and SPIR-V's tools, which must be installed. */
public final class Tools {
    private Tools() {}

    /** The bytes of the code that a listing assembles to. */
    static byte[] assemble(Path folder, String chip, String listing) throws IOException, InterruptedException {
        Files.writeString(folder.resolve("listing.s"), listing);
        run(folder, "llvm-mc-19", "-triple=amdgcn", "-mcpu=" + chip, "-filetype=obj", "-o", "object", "listing.s");
        return text(Files.readAllBytes(folder.resolve("object")));
    }

    /** The listing that llc makes of a module. */
    static String compile(Path folder, String module) throws IOException, InterruptedException {
        Files.writeString(folder.resolve("module.ll"), module);
        run(folder, "llc-19", "-mcpu=gfx900", "-o", "module.s", "module.ll");
        return Files.readString(folder.resolve("module.s"));
    }

    /** The module that glslc makes of a file, for Vulkan 1.2. */
    public static Path glslc(Path folder, Path source, boolean optimizing) throws IOException, InterruptedException {
        Path module = folder.resolve(source.getFileName() + ".spv");
        run(
                folder,
                "glslc",
                "--target-env=vulkan1.2",
                optimizing ? "-O" : "-O0",
                "-o",
                module.toString(),
                source.toString());
        return module;
    }

    static void validate(Path folder, byte[] module) throws IOException, InterruptedException {
        Files.write(folder.resolve("validated.spv"), module);
        run(folder, "spirv-val", "--target-env", "vulkan1.2", "validated.spv");
    }

    private static void run(Path folder, String... command) throws IOException, InterruptedException {
        Path messages = folder.resolve("messages");
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectError(messages.toFile())
                .start();
        assertEquals(0, process.waitFor(), Files.readString(messages));
    }

    /** The first executable section of a 64-bit ELF file. */
    private static byte[] text(byte[] object) {
        ByteBuffer file = ByteBuffer.wrap(object).order(ByteOrder.LITTLE_ENDIAN);
        int header = file.getInt(0x28);
        while ((file.getInt(header + 8) & 4) == 0) {
            header += 64;
        }
        int start = file.getInt(header + 24);
        return Arrays.copyOfRange(object, start, start + file.getInt(header + 32));
    }
}
