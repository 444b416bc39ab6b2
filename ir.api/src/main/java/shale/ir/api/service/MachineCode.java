package shale.ir.api.service;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.osgi.annotation.versioning.ConsumerType;
import shale.ir.api.source.Positions;

/** One compiled stage. Everything but the bytes is made when it is asked for. */
@ConsumerType
public interface MachineCode {
    /** What a listing can show beside the instructions, as comments. */
    enum Annotation {
        SOURCE_LINES,
        LIVE_REGISTERS
    }

    /**
     * One line of the listing, for tools.
     *
     * @param position where in the source it comes from, or {@link Positions#NONE}
     * @param liveRegisters how many of each register file are live after it; empty unless it is an instruction
     */
    record ListingLine(String text, long position, Map<String, Integer> liveRegisters) {}

    byte[] bytes();

    String listing(Set<Annotation> annotations);

    /** The plain listing, with what the backend knows about each line. */
    default List<ListingLine> lines() {
        return listing(Set.of())
                .lines()
                .map(text -> new ListingLine(text, Positions.NONE, Map.of()))
                .toList();
    }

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
