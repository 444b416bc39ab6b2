package shale.opt.algebraic;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import shale.ir.api.opcode.Opcode;
import shale.ir.api.opcode.OpcodeTable;
import shale.ir.api.service.OpcodeProvider;
import shale.ir.api.service.Source;
import shale.opt.algebraic.api.RuleCondition;
import shale.opt.algebraic.api.Vocabulary;
import shale.opt.algebraic.match.BuiltInCondition;
import shale.opt.algebraic.syntax.Names;
import shale.opt.algebraic.syntax.RuleFile;

/** Reads rule files: those of this bundle, and others against a vocabulary. */
final class RuleFiles {
    /** The shipped files. Where rules of two files match, the earlier file wins. */
    static final List<String> TOPICS =
            List.of("identities", "integer", "bits", "float", "compare", "select", "convert", "late");

    private RuleFiles() {}

    static List<RuleFile> shipped() {
        Names names = names(Vocabulary.BUILT_IN);
        List<RuleFile> files = new ArrayList<>();
        for (String topic : TOPICS) {
            files.add(RuleFile.read(source(topic), names));
        }
        return files;
    }

    static Source source(String topic) {
        String name = topic + ".rules";
        try (InputStream stream = Objects.requireNonNull(RuleFiles.class.getResourceAsStream(name), name)) {
            return new Source(name, stream.readAllBytes(), null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Where conditions share a name, the first in the vocabulary wins, and none displaces a built-in one. */
    static Names names(Vocabulary vocabulary) {
        List<Opcode> added = new ArrayList<>();
        for (OpcodeProvider provider : vocabulary.opcodes()) {
            added.addAll(provider.opcodes());
        }
        List<RuleCondition> conditions = new ArrayList<>(List.of(BuiltInCondition.values()));
        conditions.addAll(vocabulary.conditions());
        Map<String, RuleCondition> byName = new HashMap<>();
        for (RuleCondition condition : conditions) {
            byName.putIfAbsent(condition.conditionName(), condition);
        }
        return new Names(added.isEmpty() ? OpcodeTable.BUILT_IN : new OpcodeTable(added), byName);
    }
}
