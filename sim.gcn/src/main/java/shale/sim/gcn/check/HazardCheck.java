package shale.sim.gcn.check;

import java.util.function.Predicate;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Field;
import shale.isa.gcn.Format;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.Operands;
import shale.isa.gcn.Trait;

/** Checks the "manually inserted wait states" of AMD's manuals, by looking back from each instruction on every path. */
final class HazardCheck {
    private final Code code;

    HazardCheck(Code code) {
        this.code = code;
    }

    void run() {
        for (int index = 0; index < code.size(); index++) {
            Instruction instruction = code.get(index);
            if (instruction.format().isVectorAlu()) {
                checkVectorAlu(index, instruction);
            } else if (instruction.format().isVectorMemory()) {
                checkScalarSources(index, instruction);
            } else if (setsRegister(instruction) || instruction.opcode() == Opcode.S_GETREG_B32) {
                require(
                        index,
                        2,
                        earlier -> setsRegister(earlier) && hardwareRegister(earlier) == hardwareRegister(instruction));
            }
        }
    }

    private void checkVectorAlu(int index, Instruction instruction) {
        require(
                index,
                1,
                earlier -> holdsStoreData(earlier)
                        && Registers.of(earlier, Field.SRC1).isWrittenBy(instruction));
        Opcode opcode = instruction.opcode();
        if (opcode == Opcode.V_READLANE_B32 || opcode == Opcode.V_WRITELANE_B32) {
            afterVectorWrite(index, 4, Registers.of(instruction, Field.SRC1));
        }
        if (Trait.readsVcc(opcode)) {
            afterVectorWrite(index, 4, Registers.VCC);
        }
        if (instruction.format() == Format.DPP) {
            afterVectorWrite(index, 2, Registers.of(instruction, Field.SRC0));
            afterVectorWrite(index, 5, Registers.EXEC);
        }
        if (instruction.format() == Format.VINTRP && code.chip() == Chip.GFX900) {
            require(index, 1, earlier -> earlier.format().isScalarAlu() && Registers.M0.isWrittenBy(earlier));
        }
        for (int source = 0; source < Field.SOURCES; source++) {
            if (instruction.source(source) == Operands.VCCZ || instruction.source(source) == Operands.EXECZ) {
                afterVectorWrite(
                        index, 5, instruction.source(source) == Operands.VCCZ ? Registers.VCC : Registers.EXEC);
            }
        }
    }

    private void checkScalarSources(int index, Instruction instruction) {
        afterVectorWrite(index, 5, Registers.of(instruction, Field.SRC2));
        afterVectorWrite(index, 5, Registers.of(instruction, Field.SRC3));
    }

    /** Data of more than 64 bits is read late, unless a buffer access has its offset in an SGPR. Images are exempt. */
    private static boolean holdsStoreData(Instruction instruction) {
        return instruction.format().isVectorMemory()
                && instruction.format() != Format.MIMG
                && instruction.size(Field.SRC1) > 2
                && !Operands.isScalarRegister(instruction.get(Field.SRC3));
    }

    private static boolean setsRegister(Instruction instruction) {
        return instruction.opcode() == Opcode.S_SETREG_B32 || instruction.opcode() == Opcode.S_SETREG_IMM32_B32;
    }

    private static int hardwareRegister(Instruction instruction) {
        return instruction.get(Field.IMMEDIATE) & 63;
    }

    private void afterVectorWrite(int index, int states, Registers registers) {
        require(index, states, earlier -> earlier.format().isVectorAlu() && registers.isWrittenBy(earlier));
    }

    private void require(int index, int states, Predicate<Instruction> producer) {
        int found = before(index, states, producer);
        if (found >= 0) {
            throw code.fault(
                    index,
                    "it needs " + states + " wait state" + (states == 1 ? "" : "s") + " after " + code.describe(found));
        }
    }

    /** Finds a producer with fewer than {@code states} wait states between it and an instruction; otherwise -1. */
    private int before(int index, int states, Predicate<Instruction> producer) {
        int found = index > 0 && code.fallsThrough(index - 1) ? atOrBefore(index - 1, states, producer) : -1;
        for (int jump : code.jumpsTo(index)) {
            found = Math.max(found, atOrBefore(jump, states, producer));
        }
        return found;
    }

    private int atOrBefore(int index, int states, Predicate<Instruction> producer) {
        Instruction instruction = code.get(index);
        if (producer.test(instruction)) {
            return index;
        }
        int left = states - 1 - (instruction.opcode() == Opcode.S_NOP ? instruction.get(Field.IMMEDIATE) & 7 : 0);
        return left > 0 ? before(index, left, producer) : -1;
    }
}
