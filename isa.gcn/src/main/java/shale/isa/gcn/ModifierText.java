package shale.isa.gcn;

import java.util.List;
import java.util.StringJoiner;

/** Prints the modifiers that follow an instruction's operands. */
final class ModifierText {
    private static final List<String> SELECTS =
            List.of("BYTE_0", "BYTE_1", "BYTE_2", "BYTE_3", "WORD_0", "WORD_1", "DWORD", "INVALID");
    private static final List<String> UNUSED = List.of("UNUSED_PAD", "UNUSED_SEXT", "UNUSED_PRESERVE", "INVALID");
    private static final List<String> OUTPUT_MODIFIERS = List.of("", " mul:2", " mul:4", " div:2");

    private final Instruction instruction;
    private final Opcode opcode;
    private final StringBuilder text = new StringBuilder();

    private ModifierText(Instruction instruction) {
        this.instruction = instruction;
        this.opcode = instruction.opcode();
    }

    static String of(Instruction instruction) {
        ModifierText modifiers = new ModifierText(instruction);
        switch (instruction.format()) {
            case VOP3 -> modifiers.addWide();
            case VOP3P -> modifiers.addPacked();
            case SDWA -> modifiers.addSelects();
            case DPP -> modifiers.addCrossLane();
            case EXPORT ->
                modifiers
                        .flag(Field.DONE, "done")
                        .flag(Field.COMPRESSED, "compr")
                        .flag(Field.VALID_MASK, "vm");
            case SMEM, DS, MUBUF, MTBUF, MIMG, FLAT, GLOBAL, SCRATCH -> modifiers.addMemory();
            case SOP1, SOP2, SOPK, SOPC, SOPP, VOP1, VOP2, VOPC, VINTRP -> {}
        }
        return modifiers.text.toString();
    }

    private void addWide() {
        if (instruction.has(Field.OP_SEL)) {
            int select = instruction.get(Field.OP_SEL);
            // The result's bit is listed straight after the last source's.
            list("op_sel", (select & 7) | (select >> 3) << opcode.sourceCount(), opcode.sourceCount() + 1, 1);
        }
        addOutput();
    }

    private void addOutput() {
        flag(Field.CLAMP, "clamp");
        text.append(OUTPUT_MODIFIERS.get(instruction.get(Field.OUTPUT_MODIFIER)));
    }

    private void addPacked() {
        boolean mixed = !opcode.sourceType(0).is16Bit();
        perSource(Field.OP_SEL, "op_sel", 0);
        perSource(Field.OP_SEL_HIGH, "op_sel_hi", mixed ? 0 : -1);
        if (!mixed) {
            perSource(Field.NEG, "neg_lo", 0);
            perSource(Field.NEG_HIGH, "neg_hi", 0);
        }
        addOutput();
    }

    private void perSource(Field field, String name, int usual) {
        int count = opcode.sourceCount();
        if (((instruction.get(field) ^ usual) & ((1 << count) - 1)) != 0) {
            list(name, instruction.get(field), count, 1);
        }
    }

    private void addSelects() {
        addOutput();
        if (opcode.format() != Format.VOPC) {
            named("dst_sel", SELECTS.get(instruction.get(Field.DST_SELECT)));
            named("dst_unused", UNUSED.get(instruction.get(Field.DST_UNUSED)));
        }
        named("src0_sel", SELECTS.get(instruction.get(Field.SRC0_SELECT)));
        if (opcode.format() != Format.VOP1) {
            named("src1_sel", SELECTS.get(instruction.get(Field.SRC1_SELECT)));
        }
    }

    private void addCrossLane() {
        int control = instruction.get(Field.DPP_CONTROL);
        if (control < Modifiers.ROW_SHIFT_LEFT) {
            list("quad_perm", control, 4, 2);
        } else {
            text.append(' ').append(movement(control));
        }
        named("row_mask", Printer.hex(instruction.get(Field.ROW_MASK)));
        named("bank_mask", Printer.hex(instruction.get(Field.BANK_MASK)));
        flag(Field.BOUND_CONTROL, "bound_ctrl:1");
    }

    private static String movement(int control) {
        return switch (control < Modifiers.WAVE_SHIFT_LEFT ? control & ~15 : control) {
            case Modifiers.ROW_SHIFT_LEFT -> "row_shl:" + (control & 15);
            case Modifiers.ROW_SHIFT_RIGHT -> "row_shr:" + (control & 15);
            case Modifiers.ROW_ROTATE_RIGHT -> "row_ror:" + (control & 15);
            case Modifiers.WAVE_SHIFT_LEFT -> "wave_shl:1";
            case Modifiers.WAVE_ROTATE_LEFT -> "wave_rol:1";
            case Modifiers.WAVE_SHIFT_RIGHT -> "wave_shr:1";
            case Modifiers.WAVE_ROTATE_RIGHT -> "wave_ror:1";
            case Modifiers.ROW_MIRROR -> "row_mirror";
            case Modifiers.ROW_HALF_MIRROR -> "row_half_mirror";
            case Modifiers.ROW_BROADCAST_15 -> "row_bcast:15";
            case Modifiers.ROW_BROADCAST_31 -> "row_bcast:31";
            default -> "invalid_dpp:" + control;
        };
    }

    private void addMemory() {
        if (instruction.format() == Format.MTBUF) {
            named("format", instruction.get(Field.DATA_FORMAT) | instruction.get(Field.NUMBER_FORMAT) << 4);
        } else if (instruction.format() == Format.MIMG) {
            named("dmask", Printer.hex(instruction.get(Field.MASK)));
        }
        flag(Field.INDEXED, "idxen").flag(Field.OFFSET_ENABLED, "offen");
        int offset = instruction.get(Field.IMMEDIATE);
        if (Trait.hasTwoOffsets(opcode)) {
            offset("offset0", offset & 0xff);
            offset("offset1", offset >> 8);
        } else if (instruction.format() != Format.SMEM || instruction.has(Field.SRC1)) {
            offset("offset", offset);
        }
        flag(Field.UNNORMALIZED, "unorm")
                .flag(Field.GLC, "glc")
                .flag(Field.SLC, "slc")
                .flag(Field.ARRAY, "da");
    }

    private void offset(String name, int offset) {
        if (offset != 0) {
            named(name, offset);
        }
    }

    private ModifierText flag(Field field, String name) {
        if (instruction.has(field)) {
            text.append(' ').append(name);
        }
        return this;
    }

    private void list(String name, int bits, int count, int width) {
        StringJoiner items = new StringJoiner(",", "[", "]");
        for (int i = 0; i < count; i++) {
            items.add(Integer.toString(bits >> i * width & ((1 << width) - 1)));
        }
        named(name, items);
    }

    private void named(String name, Object value) {
        text.append(' ').append(name).append(':').append(value);
    }
}
