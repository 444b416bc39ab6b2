package shale.opt.algebraic.syntax;

import org.jspecify.annotations.Nullable;
import shale.ir.api.opcode.Opcode;
import shale.ir.api.opcode.OpcodeTable;
import shale.ir.api.source.Location;

/** The text of one rule, which is parsed when it is first needed. */
public final class RuleLine {
    private final Location location;
    private final Names names;
    private @Nullable Rule rule;

    RuleLine(Location location, Names names) {
        this.location = location;
        this.names = names;
    }

    /** Throws a {@link shale.ir.api.source.CompileException} if the line is no rule. */
    public synchronized Rule rule() {
        if (rule == null) {
            rule = RuleParser.parse(location, names);
        }
        return rule;
    }

    /** The opcode at the root of the pattern, found without parsing the rest if the line starts with it. */
    public Opcode root() {
        String text = location.sourceLine();
        int start = text.startsWith("~") ? 1 : 0;
        int end = Math.max(start, text.indexOf('('));
        int size = text.lastIndexOf('@', end);
        OpcodeTable.Spelling spelling = names.opcodes().resolve(text.substring(start, size < 0 ? end : size));
        return spelling != null ? spelling.opcode() : rule().pattern().opcode();
    }
}
