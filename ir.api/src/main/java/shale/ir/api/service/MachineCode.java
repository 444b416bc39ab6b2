package shale.ir.api.service;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.osgi.annotation.versioning.ConsumerType;

/** One compiled stage. Everything but the bytes is made when it is asked for. */
@ConsumerType
public interface MachineCode {
    /** What a listing can show beside the instructions, as comments. */
    enum Annotation {
        SOURCE_LINES,
        LIVE_REGISTERS
    }

    byte[] bytes();

    String listing(Set<Annotation> annotations);

    /** Starts with {@code instructions}, {@code code_bytes} and {@code waves}; the target's own figures follow. */
    Map<String, Long> statistics();

    /** The code as an object file, if the target has such a format. */
    default Optional<byte[]> objectFile() {
        return Optional.empty();
    }

    /** The usual file extension of the bytes, if they are a module that applications load as it is. */
    default Optional<String> moduleExtension() {
        return Optional.empty();
    }

    /** What a driver must set up to launch the code, as nested maps, lists, strings, numbers and booleans. */
    default Map<String, Object> launchSettings() {
        return Map.of();
    }
}
