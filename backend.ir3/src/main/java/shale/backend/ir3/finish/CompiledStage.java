package shale.backend.ir3.finish;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import shale.backend.common.report.Records;
import shale.backend.common.report.SourceLines;
import shale.ir.api.source.Positions;
import shale.ir.api.source.SourceFiles;
import shale.isa.ir3.Assembly;
import shale.isa.ir3.abi.Ir3Code;
import shale.isa.ir3.abi.Launch;

/** One stage's machine code. Listings and figures are made from its words, when they are asked for. */
final class CompiledStage implements Ir3Code {
    private static final int COMMENT_COLUMN = 64;
    private static final String REGISTERS = "registers";

    private final Encoding encoding;
    private final byte[] bytes;
    private final Launch launch;
    private final int waves;
    private final SourceFiles sources;

    CompiledStage(Encoding encoding, Launch launch, int waves, SourceFiles sources) {
        this.encoding = encoding;
        bytes = encoding.bytes();
        this.launch = launch;
        this.waves = waves;
        this.sources = sources;
    }

    @Override
    public Launch launch() {
        return launch;
    }

    @Override
    public byte[] bytes() {
        return bytes.clone();
    }

    @Override
    public List<ListingLine> lines() {
        BitSet targets = new BitSet();
        for (int i = 0; i < encoding.size(); i++) {
            Assembly.target(encoding.word(i), i).ifPresent(targets::set);
        }
        Assembly assembly = new Assembly();
        List<ListingLine> lines = new ArrayList<>();
        for (int i = 0; i < encoding.size(); i++) {
            if (targets.get(i)) {
                lines.add(new ListingLine("l" + i + ":", Positions.NONE, Map.of()));
            }
            Line owner = encoding.owner(i);
            String text = "    " + assembly.disassemble(encoding.word(i), i);
            lines.add(new ListingLine(text, owner.position, Map.of(REGISTERS, (owner.live + 1) / 2)));
        }
        return lines;
    }

    @Override
    public String listing(Set<Annotation> annotations) {
        SourceLines comments = new SourceLines(sources);
        StringBuilder text = new StringBuilder();
        for (ListingLine line : lines()) {
            if (annotations.contains(Annotation.SOURCE_LINES)) {
                comments.at(line.position()).ifPresent(comment -> text.append("    ; " + comment + "\n"));
            }
            text.append(line.text());
            if (annotations.contains(Annotation.LIVE_REGISTERS)
                    && line.liveRegisters().containsKey(REGISTERS)) {
                text.append(" ".repeat(Math.max(1, COMMENT_COLUMN - line.text().length())));
                text.append("; live: ").append(line.liveRegisters().get(REGISTERS));
            }
            text.append('\n');
        }
        return text.toString();
    }

    @Override
    public Map<String, Long> statistics() {
        long[] words = new long[encoding.size()];
        Arrays.setAll(words, encoding::word);
        Figures counts = Figures.of(words);
        Map<String, Long> figures = new LinkedHashMap<>();
        figures.put("instructions", counts.instructions());
        figures.put("code_bytes", (long) bytes.length);
        figures.put("waves", (long) waves);
        figures.put("nops", counts.nops());
        figures.put(REGISTERS, (long) launch.registerVectors());
        figures.put("scratch_bytes", (long) launch.privateBytes());
        figures.put("shared_bytes", (long) launch.sharedBytes());
        figures.put("cycles", counts.cycles());
        return figures;
    }

    @Override
    public Map<String, Object> launchSettings() {
        return Records.describe(launch);
    }
}
