package shale.opt.algebraic.api;

import java.util.List;
import shale.ir.api.service.OpcodeProvider;

/** The services of plug-ins that a rule file may name, beyond the built-in opcodes and conditions. */
public record Vocabulary(List<OpcodeProvider> opcodes, List<RuleCondition> conditions) {
    public static final Vocabulary BUILT_IN = new Vocabulary(List.of(), List.of());

    public Vocabulary {
        opcodes = List.copyOf(opcodes);
        conditions = List.copyOf(conditions);
    }
}
