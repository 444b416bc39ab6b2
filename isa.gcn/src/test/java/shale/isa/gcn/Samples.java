package shale.isa.gcn;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Seeded legal instructions for every opcode in every format that it has. */
final class Samples {
    private static final int FOR_EACH_FORM = 12;
    private static final int[] DPP_CONTROLS = {
        0x1b, 0xe4, 0x101, 0x11f, 0x128, 0x130, 0x134, 0x138, 0x13c, 0x140, 0x141, 0x142, 0x143
    };

    private final Random random = new Random(1);
    private final Chip chip;
    private Instruction instruction = new Instruction(Opcode.S_NOP);

    private Samples(Chip chip) {
        this.chip = chip;
    }

    static List<Instruction> of(Chip chip) {
        Samples samples = new Samples(chip);
        List<Instruction> all = new ArrayList<>();
        for (Opcode opcode : Opcode.values()) {
            for (Format format : Format.values()) {
                for (int i = 0; opcode.supports(format, chip) && i < FOR_EACH_FORM; i++) {
                    all.add(samples.legal(opcode, format));
                }
            }
        }
        return all;
    }

    static byte[] encode(Instruction instruction, Chip chip) {
        Encoder encoder = new Encoder(chip);
        encoder.add(instruction);
        return encoder.toBytes();
    }

    private Instruction legal(Opcode opcode, Format format) {
        for (int attempt = 0; attempt < 10_000; attempt++) {
            instruction = new Instruction(opcode).format(format);
            for (int operand = 0; operand < Field.OPERANDS; operand++) {
                if (opcode.type(Field.at(operand)) != OperandType.NONE) {
                    instruction.set(Field.at(operand), operand(Field.at(operand)));
                }
            }
            if (format.isVectorAlu()) {
                chooseModifiers();
            } else {
                chooseFields();
            }
            if (opcode.has(Trait.TIED)) {
                instruction.set(Field.source(opcode.sourceCount() - 1), instruction.get(Field.DST));
            }
            if (Legality.problem(instruction, chip).isEmpty()) {
                return instruction;
            }
        }
        throw new AssertionError("no legal " + format + " form of " + opcode);
    }

    private int operand(Field field) {
        Opcode opcode = instruction.opcode();
        Format format = instruction.format();
        OperandType type = opcode.type(field);
        if (type == OperandType.MASK) {
            boolean free = format == Format.VOP3 || (format == Format.SDWA && field == Field.DST);
            return free && random.nextBoolean() ? sgpr() : Operands.VCC;
        }
        if (opcode == Opcode.S_SETREG_IMM32_B32
                || (opcode.name().startsWith("V_MADMK") && field == Field.SRC1)
                || (opcode.name().startsWith("V_MADAK") && field == Field.SRC2)) {
            return literal(type);
        }
        return switch (format) {
            case SOP1, SOP2, SOPC -> field.isResult() || opcode == Opcode.S_SETPC_B64 ? sgpr() : scalar(type);
            case SOPK, SMEM -> sgpr();
            case VOP1, VOP2, VOPC, VOP3, VOP3P, SDWA -> aluOperand(field, type);
            case MUBUF, MTBUF, MIMG, GLOBAL, SCRATCH -> field.compareTo(Field.SRC2) >= 0 ? sgpr() : vgpr();
            default -> vgpr();
        };
    }

    private int aluOperand(Field field, OperandType type) {
        if (field.isResult()) {
            return instruction.opcode().has(Trait.SCALAR_RESULT) ? sgpr() : vgpr();
        }
        boolean free = field == Field.SRC0
                || instruction.format() != instruction.opcode().format()
                || instruction.format() == Format.VOP3
                || instruction.format() == Format.VOP3P;
        return free && random.nextBoolean() ? scalar(type) : vgpr();
    }

    private int scalar(OperandType type) {
        boolean integer16 =
                (type.is16Bit() && !type.isFloat()) || instruction.opcode().format() == Format.VOP3P;
        return switch (random.nextInt(6)) {
            case 0 -> Operands.ZERO + random.nextInt(81);
            case 1 -> integer16 ? Operands.ZERO : Operands.FIRST_FLOAT + random.nextInt(9);
            case 2 -> literal(type);
            case 3 -> random.nextBoolean() ? Operands.VCC : Operands.EXEC;
            default -> sgpr();
        };
    }

    private int literal(OperandType type) {
        instruction.set(
                Field.LITERAL, instruction.opcode().sourceType(0).is16Bit() || type.is16Bit() ? 0x5678 : 0x12345678);
        return Operands.LITERAL;
    }

    private int sgpr() {
        return 4 * random.nextInt(22);
    }

    private int vgpr() {
        return Operands.vgpr(random.nextInt(240));
    }

    private void chooseModifiers() {
        int sources = 1 << instruction.opcode().sourceCount();
        switch (instruction.format()) {
            case VOP3 -> {
                sometimes(sources, Field.NEG, instruction.has(Field.CARRY) ? Field.NEG : Field.ABS);
                sometimes(2, Field.CLAMP);
                sometimes(4, Field.OUTPUT_MODIFIER);
                if (Modifiers.takesOpSel(instruction.opcode(), chip)) {
                    instruction.set(
                            Field.OP_SEL,
                            random.nextInt(sources)
                                    | (instruction.opcode().has(Trait.KEEPS_HALF) ? 8 * random.nextInt(2) : 0));
                }
            }
            case VOP3P -> {
                sometimes(sources, Field.NEG, Field.NEG_HIGH, Field.OP_SEL, Field.OP_SEL_HIGH);
                sometimes(2, Field.CLAMP);
            }
            case SDWA -> chooseSelects(Math.min(sources, 4));
            case DPP -> {
                instruction.set(Field.DPP_CONTROL, DPP_CONTROLS[random.nextInt(DPP_CONTROLS.length)]);
                sometimes(Math.min(sources, 4), Field.NEG, Field.ABS);
                sometimes(16, Field.ROW_MASK, Field.BANK_MASK);
                sometimes(2, Field.BOUND_CONTROL);
            }
            case VINTRP -> {
                sometimes(32, Field.ATTRIBUTE);
                sometimes(4, Field.CHANNEL);
                sometimes(instruction.has(Field.SRC0) ? 1 : 3, Field.IMMEDIATE);
            }
            default -> {}
        }
    }

    private void chooseSelects(int sources) {
        Format own = instruction.opcode().format();
        sometimes(sources, Field.NEG, Field.ABS, Field.SIGN_EXTEND);
        sometimes(7, Field.SRC0_SELECT, own == Format.VOP1 ? Field.SRC0_SELECT : Field.SRC1_SELECT);
        if (own != Format.VOPC) {
            sometimes(instruction.opcode().has(Trait.TIED) ? 0 : 7, Field.DST_SELECT);
            sometimes(3, Field.DST_UNUSED, Field.OUTPUT_MODIFIER);
            sometimes(2, Field.CLAMP);
        }
    }

    private void chooseFields() {
        Opcode opcode = instruction.opcode();
        switch (instruction.format()) {
            case SOPK -> sometimes(1 << 16, Field.IMMEDIATE);
            case SOPP ->
                sometimes(opcode == Opcode.S_ENDPGM || opcode == Opcode.S_BARRIER ? 0 : 1 << 16, Field.IMMEDIATE);
            case DS -> sometimes(1 << 16, Field.IMMEDIATE);
            case EXPORT -> chooseExport();
            case SMEM, MUBUF, MTBUF, MIMG, FLAT, GLOBAL, SCRATCH -> {
                if (opcode.sourceCount() > 0) {
                    chooseAccess();
                }
            }
            default -> {}
        }
    }

    private void chooseAccess() {
        Opcode opcode = instruction.opcode();
        Format format = instruction.format();
        sometimes(2, Field.GLC, format == Format.SMEM ? Field.GLC : Field.SLC);
        sometimes(format == Format.MIMG ? 0 : 4096, Field.IMMEDIATE);
        switch (format) {
            case SMEM -> instruction.set(Field.SRC1, random.nextBoolean() ? sgpr() : Operands.NONE);
            case MUBUF, MTBUF -> {
                sometimes(2, Field.INDEXED, Field.OFFSET_ENABLED);
                sometimes(format == Format.MTBUF ? 8 : 0, Field.DATA_FORMAT, Field.NUMBER_FORMAT);
                instruction.set(Field.SRC0, instruction.size(Field.SRC0) == 0 ? Operands.NONE : vgpr());
            }
            case MIMG -> chooseImage();
            case GLOBAL, SCRATCH -> {
                instruction.set(Field.IMMEDIATE, random.nextInt(8192) - 4096);
                boolean scalar = random.nextBoolean();
                instruction.set(Field.SRC2, scalar ? sgpr() : Operands.NONE);
                instruction.set(Field.SRC0, scalar && format == Format.SCRATCH ? Operands.NONE : vgpr());
            }
            default -> {}
        }
        if (opcode.has(Trait.ATOMIC)) {
            int result = format == Format.FLAT || format == Format.GLOBAL ? vgpr() : instruction.get(Field.SRC1);
            instruction.set(Field.DST, instruction.has(Field.GLC) ? result : Operands.NONE);
        }
    }

    private void chooseImage() {
        Opcode opcode = instruction.opcode();
        sometimes(2, Field.UNNORMALIZED, Field.ARRAY);
        int atomicMask = opcode == Opcode.IMAGE_ATOMIC_CMPSWAP ? 3 : 1;
        instruction.set(Field.MASK, opcode.has(Trait.ATOMIC) ? atomicMask : random.nextInt(16));
    }

    private void chooseExport() {
        sometimes(2, Field.DONE, Field.VALID_MASK, Field.COMPRESSED);
        int[] targets = {
            0, 7, ExportTarget.DEPTH, ExportTarget.NULL, ExportTarget.POSITION + 3, ExportTarget.PARAMETER + 31
        };
        instruction.set(Field.TARGET, targets[random.nextInt(targets.length)]);
        boolean compressed = instruction.has(Field.COMPRESSED);
        int mask = 0;
        for (int source = 0; source < Field.SOURCES; source++) {
            if (random.nextBoolean() || (compressed && source > 1)) {
                instruction.set(Field.source(source), Operands.NONE);
            } else {
                mask |= compressed ? 3 << 2 * source : 1 << source;
            }
        }
        instruction.set(Field.MASK, mask);
    }

    private void sometimes(int bound, Field... fields) {
        for (Field field : fields) {
            if (bound > 0 && random.nextBoolean()) {
                instruction.set(field, random.nextInt(bound));
            }
        }
    }
}
