package shale.opt.algebraic.syntax;

import java.util.Map;
import shale.ir.api.opcode.OpcodeTable;
import shale.opt.algebraic.api.RuleCondition;

/** The opcodes and conditions that rules can name. */
public record Names(OpcodeTable opcodes, Map<String, RuleCondition> conditions) {}
