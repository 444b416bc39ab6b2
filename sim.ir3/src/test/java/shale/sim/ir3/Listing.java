package shale.sim.ir3;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import shale.ir.api.BuiltIn;
import shale.ir.api.Stage;
import shale.isa.ir3.Assembly;
import shale.isa.ir3.abi.Chip;
import shale.isa.ir3.abi.Launch;
import shale.sim.core.Binding;
import shale.sim.core.Device;

/** A program in Mesa's syntax, with or without the word before each instruction, and with its {@code @const} lines. */
record Listing(List<Long> words, Map<Integer, Integer> immediates) {
    static Listing assemble(String text) {
        List<String> lines = List.of(text.split(";", -1));
        Assembly assembly = new Assembly();
        return new Listing(
                IntStream.range(0, lines.size())
                        .mapToObj(i -> assembly.assemble(lines.get(i), i))
                        .toList(),
                Map.of());
    }

    static Listing read(Path file) throws IOException {
        Listing listing = new Listing(new ArrayList<>(), new HashMap<>());
        for (String line : Files.readAllLines(file)) {
            if (line.matches("\\p{XDigit}{16}  .*")) {
                listing.words.add(HexFormat.fromHexDigitsToLong(line, 0, 16));
            } else if (line.startsWith("@const")) {
                String[] parts = line.split("[(.\t,] ?", -1);
                for (int i = 0; i < 4; i++) {
                    listing.immediates.put(
                            4 * Integer.parseInt(parts[1].substring(1)) + i,
                            Long.decode(parts[3 + i]).intValue());
                }
            }
        }
        return listing;
    }

    byte[] bytes() {
        ByteBuffer bytes = ByteBuffer.allocate(words.size() * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        words.forEach(bytes::putLong);
        return bytes.array();
    }

    void checkHazards() {
        Hazards.check(Decoded.all(bytes()), List.of(), List.of());
    }

    /** Runs one workgroup of 64 on a buffer, with the invocation's id in r0.x to r0.z. */
    ByteBuffer run(byte[] buffer, int registerVectors) {
        List<Launch.Input> inputs = IntStream.range(0, 3)
                .mapToObj(i -> new Launch.Input(new Launch.BuiltInSignal(BuiltIn.LOCAL_INVOCATION_ID, i), false, i))
                .toList();
        Launch launch = new Launch(
                Chip.A660,
                Stage.COMPUTE,
                registerVectors,
                List.of(64, 1, 1),
                1024,
                1024,
                immediates,
                List.of(),
                List.of(new Launch.DescriptorRange(0, 0, 0, 1, 2)),
                new byte[0],
                inputs,
                List.of(),
                List.of());
        Device device = new Device(Device.DEFAULT_STEP_LIMIT);
        device.bindBuffer(new Binding(0, 0, 0), buffer);
        new LoadedStage(bytes(), launch).dispatch(device, 1, 1, 1);
        return ByteBuffer.wrap(buffer).order(ByteOrder.LITTLE_ENDIAN);
    }
}
