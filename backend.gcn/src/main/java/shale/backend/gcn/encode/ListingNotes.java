package shale.backend.gcn.encode;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import shale.backend.gcn.lower.Line;
import shale.ir.api.service.MachineCode.Annotation;
import shale.ir.api.source.Location;
import shale.ir.api.source.Positions;
import shale.ir.api.source.SourceFiles;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Listing;

/** A listing's comments: the source line wherever it changes, and the registers that are live after each instruction. */
final class ListingNotes implements Listing.Notes {
    private final Map<Integer, String> above = new HashMap<>();
    private final Map<Integer, String> beside = new HashMap<>();

    ListingNotes(
            List<Instruction> instructions, List<Line.Origin> origins, SourceFiles sources, Set<Annotation> wanted) {
        Map<Long, String> texts = new HashMap<>();
        long shown = Positions.NONE;
        int position = 0;
        for (int i = 0; i < instructions.size(); i++) {
            Line.Origin origin = origins.get(i);
            long line = Positions.of(Positions.file(origin.position()), Positions.line(origin.position()), 1);
            if (wanted.contains(Annotation.SOURCE_LINES) && origin.position() != Positions.NONE && line != shown) {
                above.put(position, texts.computeIfAbsent(line, key -> describe(sources.locate(key))));
                shown = line;
            }
            if (wanted.contains(Annotation.LIVE_REGISTERS)) {
                beside.put(position, "live: " + origin.liveVgprs() + " v, " + origin.liveSgprs() + " s");
            }
            position += instructions.get(i).words();
        }
    }

    /** A control character in a file's name or text could end the comment. */
    private static String describe(Location location) {
        String text = location.file() + ":" + location.line() + ": "
                + location.sourceLine().strip();
        return text.replaceAll("\\p{Cntrl}", " ").strip();
    }

    @Override
    public List<String> above(int position) {
        String line = above.get(position);
        return line == null ? List.of() : List.of(line);
    }

    @Override
    public String beside(int position) {
        return beside.getOrDefault(position, "");
    }
}
