package shale.launcher.command;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import shale.ir.api.compiler.UsageException;
import shale.launcher.io.OutputFiles;
import shale.launcher.io.Terminal;
import shale.launcher.io.UserPath;
import shale.launcher.run.InputException;
import shale.launcher.run.LoadedProgram;
import shale.launcher.run.Pictures;
import shale.launcher.run.Uniforms;
import shale.sim.core.Binding;
import shale.sim.core.Buffer;
import shale.sim.core.Device;
import shale.sim.core.image.Sampler;

/** The options that say what a program that runs can read, and which of it to keep afterwards. */
final class ResourceOptions {
    @Option(names = "--buffer", paramLabel = "SET:BINDING=IN", description = "Bind a buffer that holds a file's bytes.")
    Map<String, UserPath> buffers = new LinkedHashMap<>();

    @Option(names = "--image", paramLabel = "SET:BINDING=IN", description = "Bind a PNG or JPEG picture and a sampler.")
    Map<String, UserPath> images = new LinkedHashMap<>();

    @Option(names = "--save", paramLabel = "SET:BINDING=OUT", description = "Save a buffer, or an image as a PNG.")
    Map<String, UserPath> saved = new LinkedHashMap<>();

    @Option(names = "--push", paramLabel = "FILE", description = "Take the push constants from a file's bytes.")
    @Nullable
    UserPath pushConstants;

    @Option(names = "--uniform", paramLabel = "NAME=X[,Y...]", description = "Set a uniform or a push constant.")
    Map<String, String> uniforms = new LinkedHashMap<>();

    void bind(LoadedProgram program, Device device) {
        buffers.forEach((place, file) -> device.bindBuffer(binding(place), file.read()));
        images.forEach((place, file) -> {
            device.images().bind(binding(place), Pictures.read(file));
            device.samplers().bind(binding(place), Sampler.of(Sampler.Filter.LINEAR, Sampler.Wrap.REPEAT));
        });
        if (pushConstants != null) {
            push(pushConstants, device.pushConstants());
        }
        Uniforms named = new Uniforms(program, device);
        uniforms.forEach((name, values) -> {
            if (!named.set(name, 0, List.of(values.split(",", -1)))) {
                throw new InputException("the program has no uniform '" + name + "'");
            }
        });
        for (String place : saved.keySet()) {
            Binding binding = binding(place);
            if (!device.buffers().all().containsKey(binding)
                    && !device.images().all().containsKey(binding)) {
                throw new UsageException("--save names " + binding + ", but no --buffer or --image does");
            }
        }
    }

    private static void push(UserPath file, Buffer constants) {
        byte[] bytes = file.read();
        if (bytes.length > constants.size()) {
            throw new InputException(file + " is longer than the " + constants.size() + " bytes of push constants");
        }
        System.arraycopy(bytes, 0, constants.bytes(), 0, bytes.length);
    }

    void save(Device device, OutputFiles outputs, Terminal terminal) {
        device.buffers().all().forEach((binding, buffer) -> {
            if (buffer.wasOverrun()) {
                terminal.message(
                        "warning: writes past the " + buffer.size() + " bytes of buffer " + binding + " were dropped");
            }
        });
        saved.forEach((place, file) -> {
            Buffer buffer = device.buffers().all().get(binding(place));
            outputs.add(
                    file,
                    buffer != null
                            ? buffer.bytes()
                            : Pictures.png(device.images().get(binding(place)), true));
        });
    }

    private static Binding binding(String place) {
        Matcher parts =
                Pattern.compile("(\\d{1,9}):(\\d{1,9})(?:\\[(\\d{1,9})])?").matcher(place);
        if (!parts.matches()) {
            throw new UsageException("'" + place + "' is not SET:BINDING or SET:BINDING[ELEMENT]");
        }
        int element = parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3));
        return new Binding(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)), element);
    }
}
