package shale.backend.gcn.hazard;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import shale.backend.gcn.lower.CodeBlock;
import shale.backend.gcn.lower.Line;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Field;
import shale.isa.gcn.Format;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.Operands;
import shale.isa.gcn.Trait;

/**
 * Pads with s_nop where the hardware does not check a dependency, as the ISA manuals' table of wait states asks.
 *
 * <pre>
 * before: v_readfirstlane_b32 s4, v0; buffer_load_dword v1, off, s[0:3], s4
 * after:  v_readfirstlane_b32 s4, v0; s_nop 4; buffer_load_dword v1, off, s[0:3], s4
 * </pre>
 */
public final class Hazards {
    private static final int SGPR_TO_MEMORY = 5;
    private static final int EXEC_TO_DPP = 5;
    private static final int SGPR_TO_LANE_SELECT = 4;
    private static final int VGPR_TO_DPP = 2;
    private static final int SETREG_TO_ACCESS = 2;
    private static final int M0_TO_INTERPOLATION = 1;
    private static final int WIDE_STORE_TO_OVERWRITE = 1;

    private final Chip chip;
    private final CodeBlock block;
    private final List<Line> lines;

    private Hazards(Chip chip, CodeBlock block) {
        this.chip = chip;
        this.block = block;
        lines = new ArrayList<>(block.lines().size() + 2);
    }

    public static void pad(List<CodeBlock> blocks, Chip chip) {
        for (CodeBlock block : blocks) {
            Hazards hazards = new Hazards(chip, block);
            for (Line line : block.lines()) {
                int missing = hazards.missingBefore(line.instruction());
                if (missing > 0 && !(line.instruction().format() == Format.VINTRP && hazards.setM0Earlier())) {
                    Instruction nop = new Instruction(Opcode.S_NOP).set(Field.IMMEDIATE, missing - 1);
                    hazards.lines.add(new Line(nop, line.origin()));
                }
                hazards.lines.add(line);
            }
            block.setLines(hazards.lines);
        }
    }

    /** Lets the scalar instruction before a write of m0 serve as its wait state, if the two are independent. */
    private boolean setM0Earlier() {
        int last = lines.size() - 1;
        if (last < 1) {
            return false;
        }
        Instruction write = lines.get(last).instruction();
        Instruction before = lines.get(last - 1).instruction();
        boolean independent = write.opcode() == Opcode.S_MOV_B32
                && write.get(Field.DST) == Operands.M0
                && (before.format() == Format.SMEM || before.format() == Format.SOP1 || before.format() == Format.SOPK)
                && before.get(Field.DST) != Operands.M0
                && before.source(0) != Operands.M0
                && before.source(1) != Operands.M0
                && !overlaps(before, Field.DST, write.source(0), 1);
        if (independent) {
            Collections.swap(lines, last - 1, last);
        }
        return independent;
    }

    private int missingBefore(Instruction reader) {
        Format format = reader.format();
        if (format.isVectorMemory()) {
            return missing(SGPR_TO_MEMORY, writer -> feeds(writer, reader, false));
        }
        if (format.isVectorAlu()) {
            return Math.max(missingForOperands(reader), missingForResult(reader));
        }
        return accessesMode(reader)
                ? missing(SETREG_TO_ACCESS, writer -> accessesMode(writer) && !writer.has(Field.DST))
                : 0;
    }

    private int missingForOperands(Instruction reader) {
        Opcode opcode = reader.opcode();
        if (reader.format() == Format.DPP) {
            return Math.max(
                    missing(VGPR_TO_DPP, writer -> feeds(writer, reader, true)),
                    missing(EXEC_TO_DPP, writer -> vectorWrites(writer, Operands.EXEC, 2)));
        }
        if (opcode == Opcode.V_READLANE_B32 || opcode == Opcode.V_WRITELANE_B32) {
            return missing(SGPR_TO_LANE_SELECT, writer -> vectorWrites(writer, reader.source(1), 1));
        }
        return reader.format() == Format.VINTRP && chip == Chip.GFX900
                ? missing(M0_TO_INTERPOLATION, writer -> writer.get(Field.DST) == Operands.M0)
                : 0;
    }

    private int missingForResult(Instruction writer) {
        if (!lines.isEmpty() && !lines.get(lines.size() - 1).opcode().format().isVectorMemory()) {
            return 0;
        }
        return missing(
                WIDE_STORE_TO_OVERWRITE,
                store -> readsDataLate(store) && vectorWrites(writer, store.source(1), store.size(Field.SRC1)));
    }

    /** A store of more than 64 bits does, unless it is to an image or has a register for its scalar offset. */
    private static boolean readsDataLate(Instruction store) {
        return store.format().isVectorMemory()
                && store.format() != Format.MIMG
                && store.size(Field.SRC1) > 2
                && !Operands.isScalarRegister(store.source(3));
    }

    private static boolean accessesMode(Instruction instruction) {
        Opcode opcode = instruction.opcode();
        return opcode == Opcode.S_GETREG_B32 || opcode == Opcode.S_SETREG_B32 || opcode == Opcode.S_SETREG_IMM32_B32;
    }

    /** Whether the vector ALU writes one of a reader's vector sources, or one of its scalar ones. */
    private static boolean feeds(Instruction writer, Instruction reader, boolean vector) {
        for (int i = 0; i < Field.SOURCES; i++) {
            int source = reader.source(i);
            if ((vector ? Operands.isVector(source) : Operands.isScalarRegister(source))
                    && vectorWrites(writer, source, reader.size(Field.source(i)))) {
                return true;
            }
        }
        return false;
    }

    private static boolean vectorWrites(Instruction writer, int register, int size) {
        return writer.format().isVectorAlu()
                && (overlaps(writer, Field.DST, register, size)
                        || overlaps(writer, Field.CARRY, register, size)
                        || (writer.opcode() == Opcode.V_SWAP_B32 && overlaps(writer, Field.SRC0, register, size))
                        || (writer.opcode().has(Trait.WRITES_EXEC) && (register & ~1) == Operands.EXEC));
    }

    private static boolean overlaps(Instruction instruction, Field field, int register, int size) {
        int first = instruction.get(field);
        return instruction.has(field) && first < register + size && register < first + instruction.size(field);
    }

    private int missing(int required, Predicate<Instruction> cause) {
        return missing(block, lines, required, cause);
    }

    /** How many of the required wait states are lacking since the nearest cause, on any way here. */
    private static int missing(CodeBlock block, List<Line> lines, int required, Predicate<Instruction> cause) {
        int left = required;
        for (int i = lines.size() - 1; i >= 0 && left > 0; i--) {
            Instruction earlier = lines.get(i).instruction();
            if (cause.test(earlier)) {
                return left;
            }
            left -= earlier.opcode() == Opcode.S_NOP ? earlier.get(Field.IMMEDIATE) + 1 : 1;
        }
        int most = 0;
        for (int i = 0; left > 0 && i < block.predecessors().size(); i++) {
            CodeBlock predecessor = block.predecessors().get(i);
            most = Math.max(most, missing(predecessor, predecessor.lines(), left, cause));
        }
        return most;
    }
}
