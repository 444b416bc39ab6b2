package shale.backend.gcn.encode;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import shale.backend.common.report.SourceLines;
import shale.backend.gcn.lower.Line;
import shale.ir.api.service.MachineCode.Annotation;
import shale.ir.api.source.SourceFiles;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Listing;

/** A listing's comments: the source line wherever it changes, and the registers that are live after each instruction. */
final class ListingNotes implements Listing.Notes {
    private final Map<Integer, List<String>> above = new HashMap<>();
    private final Map<Integer, String> beside = new HashMap<>();

    ListingNotes(
            List<Instruction> instructions, List<Line.Origin> origins, SourceFiles sources, Set<Annotation> wanted) {
        SourceLines lines = new SourceLines(sources);
        int position = 0;
        for (int i = 0; i < instructions.size(); i++) {
            Line.Origin origin = origins.get(i);
            if (wanted.contains(Annotation.SOURCE_LINES)) {
                above.put(position, lines.at(origin.position()).stream().toList());
            }
            if (wanted.contains(Annotation.LIVE_REGISTERS)) {
                beside.put(position, "live: " + origin.liveVgprs() + " v, " + origin.liveSgprs() + " s");
            }
            position += instructions.get(i).words();
        }
    }

    @Override
    public List<String> above(int position) {
        return above.getOrDefault(position, List.of());
    }

    @Override
    public String beside(int position) {
        return beside.getOrDefault(position, "");
    }
}
