package shale.isa.gcn;

import static shale.isa.gcn.Field.DST;
import static shale.isa.gcn.Field.IMMEDIATE;
import static shale.isa.gcn.Field.SRC0;
import static shale.isa.gcn.Field.SRC1;
import static shale.isa.gcn.Field.SRC2;
import static shale.isa.gcn.Field.SRC3;

import java.util.List;
import java.util.StringJoiner;

/** Prints one instruction in the syntax of llvm-mc. */
public final class Printer {
    private static final List<String> FLOATS =
            List.of("0.5", "-0.5", "1.0", "-1.0", "2.0", "-2.0", "4.0", "-4.0", "0.15915494");
    private static final List<String> PARAMETERS = List.of("p10", "p20", "p0", "invalid");

    private final Instruction instruction;
    private final Opcode opcode;
    private final Chip chip;
    private final StringJoiner operands = new StringJoiner(", ", " ", "").setEmptyValue("");

    private Printer(Instruction instruction, Chip chip) {
        this.instruction = instruction;
        this.opcode = instruction.opcode();
        this.chip = chip;
    }

    /** The text of an instruction. A branch shows its distance; {@link Listing} shows labels. */
    public static String text(Instruction instruction, Chip chip) {
        Printer printer = new Printer(instruction, chip);
        printer.addOperands();
        return instruction.opcode().mnemonic(chip) + printer.suffix() + printer.operands + ModifierText.of(instruction);
    }

    static String hex(int value) {
        return "0x" + Integer.toHexString(value);
    }

    private String suffix() {
        return switch (instruction.format()) {
            case VOP1, VOP2, VOPC -> opcode.has(Trait.NARROW) ? "" : "_e32";
            case VINTRP -> "_e32";
            case VOP3 -> opcode.format() == Format.VOP3 ? "" : "_e64";
            case SDWA -> "_sdwa";
            case DPP -> "_dpp";
            case EXPORT -> " " + ExportTarget.name(instruction.get(Field.TARGET));
            default -> "";
        };
    }

    private void addOperands() {
        switch (instruction.format()) {
            case SOPP -> addControl();
            case SOPK -> addConstantForm();
            case SMEM -> addScalarMemory();
            case VINTRP -> addInterpolation();
            case MUBUF, MTBUF, MIMG -> addDescribedAccess();
            case GLOBAL, SCRATCH -> {
                add(DST);
                addOrOff(SRC0);
                add(SRC1);
                addOrOff(SRC2);
            }
            case EXPORT -> {
                for (int channel = 0; channel < Field.SOURCES; channel++) {
                    addOrOff(Field.source(instruction.has(Field.COMPRESSED) ? channel / 2 : channel));
                }
            }
            default -> addInOrder();
        }
    }

    private void addInOrder() {
        add(DST);
        add(Field.CARRY);
        int listed = opcode.sourceCount() - (opcode.has(Trait.TIED) ? 1 : 0);
        for (int source = 0; source < listed; source++) {
            operands.add(modified(source));
        }
    }

    private void addControl() {
        int immediate = instruction.get(IMMEDIATE);
        if (opcode == Opcode.S_WAITCNT) {
            operands.add(counters(immediate));
        } else if (opcode != Opcode.S_ENDPGM && opcode != Opcode.S_BARRIER) {
            operands.add(Integer.toString((short) immediate));
        }
    }

    private String counters(int immediate) {
        int memory = WaitCount.vectorMemory(immediate, chip);
        int export = WaitCount.export(immediate);
        int lgkm = WaitCount.lgkm(immediate);
        String text = (memory == WaitCount.vectorMemoryLimit(chip) ? "" : " vmcnt(" + memory + ")")
                + (export == WaitCount.EXPORT_LIMIT ? "" : " expcnt(" + export + ")")
                + (lgkm == WaitCount.LGKM_LIMIT ? "" : " lgkmcnt(" + lgkm + ")");
        return text.isEmpty() || WaitCount.encode(memory, export, lgkm, chip) != immediate
                ? hex(immediate)
                : text.strip();
    }

    private void addConstantForm() {
        int immediate = instruction.get(IMMEDIATE);
        String register =
                "hwreg(" + (immediate & 63) + ", " + (immediate >> 6 & 31) + ", " + ((immediate >> 11) + 1) + ")";
        if (opcode == Opcode.S_SETREG_B32 || opcode == Opcode.S_SETREG_IMM32_B32) {
            operands.add(register);
            add(SRC0);
        } else {
            add(instruction.has(DST) ? DST : SRC0);
            operands.add(opcode == Opcode.S_GETREG_B32 ? register : hex(immediate));
        }
    }

    private void addScalarMemory() {
        add(DST);
        add(SRC0);
        if (instruction.has(SRC1)) {
            add(SRC1);
        } else if (instruction.has(SRC0)) {
            operands.add(hex(instruction.get(IMMEDIATE)));
        }
    }

    private void addInterpolation() {
        add(DST);
        operands.add(instruction.has(SRC0) ? name(SRC0) : PARAMETERS.get(instruction.get(IMMEDIATE)));
        operands.add("attr" + instruction.get(Field.ATTRIBUTE) + '.' + "xyzw".charAt(instruction.get(Field.CHANNEL)));
    }

    private void addDescribedAccess() {
        if (instruction.has(SRC2)) {
            add(instruction.has(SRC1) ? SRC1 : DST);
            addOrOff(SRC0);
            add(SRC2);
            add(SRC3);
        }
    }

    private void add(Field operand) {
        if (instruction.has(operand)) {
            operands.add(name(operand));
        }
    }

    private void addOrOff(Field operand) {
        operands.add(instruction.has(operand) ? name(operand) : "off");
    }

    private String modified(int source) {
        String text = name(Field.source(source));
        boolean packed = instruction.format() == Format.VOP3P;
        if (packed && opcode.sourceType(0).is16Bit()) {
            return text;
        }
        boolean absolute = instruction.has(packed ? Field.NEG_HIGH : Field.ABS, source);
        if (absolute) {
            text = '|' + text + '|';
        }
        if (instruction.has(Field.NEG, source)) {
            // A minus sign would become part of a constant.
            text = !absolute && Operands.isInline(instruction.source(source)) ? "neg(" + text + ")" : "-" + text;
        }
        return instruction.has(Field.SIGN_EXTEND, source) ? "sext(" + text + ")" : text;
    }

    private String name(Field field) {
        int operand = instruction.get(field);
        OperandType type = opcode.type(field);
        if (operand == Operands.LITERAL) {
            return hex(instruction.get(Field.LITERAL));
        }
        if (!Operands.isInline(operand)) {
            return Operands.name(operand, instruction.size(field));
        }
        if (operand < Operands.FIRST_FLOAT) {
            return Long.toString(Operands.inlineValue(operand, type));
        }
        String text = FLOATS.get(operand - Operands.FIRST_FLOAT);
        return type.registers() == 2 && operand == Operands.FIRST_FLOAT + FLOATS.size() - 1
                ? "0.15915494309189532"
                : text;
    }
}
