package shale.sim.gcn.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Decoder;
import shale.isa.gcn.Field;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Legality;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.Operands;
import shale.isa.gcn.Printer;
import shale.isa.gcn.Trait;
import shale.sim.core.SimulationException;

/** Decoded instructions with their places and the control-flow edges between them. */
public final class Code {
    /** How far before an s_setpc_b64 its s_getpc_b64 may stand. */
    private static final int LONG_JUMP_LENGTH = 8;

    private static final int NO_TARGET = -1;

    private final Chip chip;
    private final List<Instruction> instructions;
    private final int[] offsets;
    private final int[] targets;
    private final List<List<Integer>> jumpsTo = new ArrayList<>();

    private Code(List<Instruction> instructions, Chip chip) {
        this.chip = chip;
        this.instructions = instructions;
        this.offsets = new int[instructions.size() + 1];
        this.targets = new int[instructions.size()];
        for (int index = 0; index < size(); index++) {
            offsets[index + 1] = offsets[index] + get(index).words() * Integer.BYTES;
            jumpsTo.add(new ArrayList<>());
        }
        for (int index = 0; index < size(); index++) {
            targets[index] = findTarget(index);
            if (targets[index] != NO_TARGET) {
                jumpsTo.get(targets[index]).add(index);
            }
        }
    }

    /** Decodes a program and checks each instruction, and the waits and hazards on every path. */
    public static Code checked(byte[] bytes, int length, Chip chip) {
        Code code = new Code(decode(bytes, length, chip), chip);
        if (code.size() == 0 || code.fallsThrough(code.size() - 1)) {
            throw new SimulationException(SimulationException.Reason.CODE, "the code runs past its end");
        }
        for (int index = 0; index < code.size(); index++) {
            Optional<String> problem = Legality.problem(code.get(index), chip);
            if (problem.isPresent()) {
                throw code.fault(index, problem.get());
            }
        }
        new WaitCheck(code).run();
        new HazardCheck(code).run();
        return code;
    }

    private static List<Instruction> decode(byte[] bytes, int length, Chip chip) {
        try {
            return Decoder.decode(bytes, length, chip);
        } catch (IllegalArgumentException e) {
            throw new SimulationException(SimulationException.Reason.CODE, String.valueOf(e.getMessage()));
        }
    }

    /** Checks that no instruction names a register past the counts that the program declares. */
    public void checkRegisters(int sgprs, int vgprs) {
        for (int index = 0; index < size(); index++) {
            for (int operand = 0; operand < Field.OPERANDS; operand++) {
                int first = get(index).get(Field.at(operand));
                int end = first + get(index).size(Field.at(operand));
                if (Operands.isVector(first) && end > Operands.vgpr(vgprs)) {
                    throw fault(index, "only " + vgprs + " VGPRs are declared");
                }
                if (first != Operands.NONE && first < Chip.SGPR_LIMIT && end > sgprs) {
                    throw fault(index, "only " + sgprs + " SGPRs are declared");
                }
            }
        }
    }

    public Chip chip() {
        return chip;
    }

    public int size() {
        return instructions.size();
    }

    public Instruction get(int index) {
        return instructions.get(index);
    }

    /** The byte at which an instruction starts. */
    public int offset(int index) {
        return offsets[index];
    }

    /** The instruction that one jumps to; negative if it is not a jump. */
    public int target(int index) {
        return targets[index];
    }

    /** An error that names an instruction. */
    public SimulationException fault(int index, String problem) {
        return new SimulationException(SimulationException.Reason.CODE, describe(index) + ": " + problem);
    }

    String describe(int index) {
        return "'" + Printer.text(get(index), chip) + "' at 0x" + Integer.toHexString(offsets[index]);
    }

    boolean fallsThrough(int index) {
        Opcode opcode = get(index).opcode();
        return opcode != Opcode.S_ENDPGM && opcode != Opcode.S_BRANCH && opcode != Opcode.S_SETPC_B64;
    }

    List<Integer> jumpsTo(int index) {
        return jumpsTo.get(index);
    }

    private int findTarget(int index) {
        Instruction instruction = get(index);
        if (instruction.opcode().has(Trait.BRANCH)) {
            return indexAt(offsets[index] + instruction.branchDistance() * Integer.BYTES, index);
        }
        return instruction.opcode() == Opcode.S_SETPC_B64 ? longJumpTarget(index) : NO_TARGET;
    }

    /** A long jump is s_getpc_b64, a literal added to or taken from its low half at once, and s_setpc_b64. */
    private int longJumpTarget(int jump) {
        for (int index = jump - 1; index > Math.max(jump - LONG_JUMP_LENGTH, 0); index--) {
            if (get(index - 1).opcode() == Opcode.S_GETPC_B64 && get(index).hasLiteral()) {
                int distance = get(index).get(Field.LITERAL);
                return indexAt(offsets[index] + (get(index).opcode() == Opcode.S_SUB_U32 ? -distance : distance), jump);
            }
        }
        throw fault(jump, "the target is not a constant distance away");
    }

    private int indexAt(int offset, int jump) {
        int index = Arrays.binarySearch(offsets, 0, size(), offset);
        if (index < 0) {
            throw fault(jump, "the target is not the start of an instruction");
        }
        return index;
    }
}
