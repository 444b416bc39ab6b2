package shale.pipeline;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import shale.ir.api.service.MachineCode;

/** A copy of a plug-in's machine code. The original makes its parts on demand, and its bundle may be gone by then. */
record DetachedCode(
        byte[] bytes,
        Map<Set<Annotation>, String> listings,
        List<ListingLine> lines,
        Map<String, Long> statistics,
        Optional<byte[]> objectFile,
        Optional<String> moduleExtension,
        Map<String, Object> launchSettings)
        implements MachineCode {

    static MachineCode of(MachineCode code) {
        Map<Set<Annotation>, String> listings = new HashMap<>();
        listings.put(Set.of(), code.listing(Set.of()));
        for (Annotation annotation : Annotation.values()) {
            for (Set<Annotation> without : List.copyOf(listings.keySet())) {
                Set<Annotation> with = EnumSet.of(annotation);
                with.addAll(without);
                listings.put(with, code.listing(with));
            }
        }
        return new DetachedCode(
                code.bytes(),
                listings,
                List.copyOf(code.lines()),
                new LinkedHashMap<>(code.statistics()),
                code.objectFile(),
                code.moduleExtension(),
                new LinkedHashMap<>(code.launchSettings()));
    }

    @Override
    public String listing(Set<Annotation> annotations) {
        return Objects.requireNonNull(listings.get(annotations));
    }
}
