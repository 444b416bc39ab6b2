package shale.backend.gcn.encode;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import shale.backend.gcn.lower.Line;
import shale.ir.api.Stage;
import shale.ir.api.source.Positions;
import shale.ir.api.source.SourceFiles;
import shale.isa.gcn.Decoder;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Listing;
import shale.isa.gcn.abi.GcnCode;
import shale.isa.gcn.abi.Launch;
import shale.isa.gcn.abi.LaunchReport;

/** One stage's machine code. Listings and figures are made from its bytes, when they are asked for. */
public final class CompiledStage implements GcnCode {
    private final Assembly assembly;
    private final Launch launch;
    private final Occupancy occupancy;
    private final Stage stage;
    private final SourceFiles sources;

    public CompiledStage(Assembly assembly, Launch launch, Occupancy occupancy, Stage stage, SourceFiles sources) {
        this.assembly = assembly;
        this.launch = launch;
        this.occupancy = occupancy;
        this.stage = stage;
        this.sources = sources;
    }

    @Override
    public Launch launch() {
        return launch;
    }

    @Override
    public byte[] bytes() {
        return assembly.bytes().clone();
    }

    @Override
    public String listing(Set<Annotation> annotations) {
        Listing.Notes notes = annotations.isEmpty()
                ? Listing.Notes.NONE
                : new ListingNotes(decode(), assembly.origins(), sources, annotations);
        return Listing.of(assembly.bytes(), launch.instructionBytes(), launch.chip(), ".L" + name() + "_", notes);
    }

    @Override
    public List<ListingLine> lines() {
        Iterator<Line.Origin> origins = assembly.origins().iterator();
        List<ListingLine> lines = new ArrayList<>();
        for (String text : listing(Set.of()).lines().toList()) {
            // Labels are not indented, and data comes after the last instruction.
            if (text.startsWith(" ") && origins.hasNext()) {
                Line.Origin origin = origins.next();
                lines.add(new ListingLine(
                        text, origin.position(), Map.of("vgprs", origin.liveVgprs(), "sgprs", origin.liveSgprs())));
            } else {
                lines.add(new ListingLine(text, Positions.NONE, Map.of()));
            }
        }
        return lines;
    }

    @Override
    public Map<String, Long> statistics() {
        Launch.Resources resources = launch.resources();
        Map<String, Long> figures = new LinkedHashMap<>();
        figures.put("instructions", (long) assembly.origins().size());
        figures.put("code_bytes", (long) launch.instructionBytes());
        figures.put("waves", (long) occupancy.waves(resources.sgprs(), resources.vgprs()));
        figures.put("vgprs", (long) occupancy.allocatedVgprs(resources.vgprs()));
        figures.put("sgprs", (long) occupancy.allocatedSgprs(resources.sgprs()));
        figures.put("scratch_bytes", (long) resources.scratchBytes());
        figures.put("lds_bytes", (long) resources.ldsBytes());
        figures.put("cycles", CycleEstimate.of(decode(), launch.chip()));
        return figures;
    }

    @Override
    public Optional<byte[]> objectFile() {
        return Optional.of(ElfObject.of(assembly.bytes(), launch.instructionBytes(), launch.chip(), name()));
    }

    @Override
    public Map<String, Object> launchSettings() {
        Launch.Resources resources = launch.resources();
        Map<String, Object> settings = new LinkedHashMap<>();
        settings.put("instruction_bytes", launch.instructionBytes());
        settings.put("sgprs", occupancy.allocatedSgprs(resources.sgprs()));
        settings.put("vgprs", occupancy.allocatedVgprs(resources.vgprs()));
        settings.put("scratch_bytes", resources.scratchBytes());
        settings.putAll(LaunchReport.of(launch));
        return settings;
    }

    private String name() {
        return stage.name().toLowerCase(Locale.ROOT);
    }

    private List<Instruction> decode() {
        return Decoder.decode(assembly.bytes(), launch.instructionBytes(), launch.chip());
    }
}
