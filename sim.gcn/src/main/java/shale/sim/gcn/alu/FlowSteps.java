package shale.sim.gcn.alu;

import shale.isa.gcn.Field;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Operands;
import shale.isa.gcn.abi.FloatMode;
import shale.sim.gcn.check.Code;
import shale.sim.gcn.wave.Fault;
import shale.sim.gcn.wave.Step;
import shale.sim.gcn.wave.Wave;

/** Prepares the scalar instructions: branches and other control here, and arithmetic in {@link ScalarStep}. */
public final class FlowSteps {
    private static final int MODE_BITS = 8;

    private FlowSteps() {}

    /** The step for a scalar ALU instruction of a program that lies at {@code address}. */
    public static Step of(Code code, int index, long address) {
        Instruction instruction = code.get(index);
        int target = code.target(index);
        return switch (instruction.opcode()) {
            // The waits were checked before the run, and every operation finishes at once.
            case S_NOP, S_WAITCNT, S_SLEEP, S_SETPRIO -> wave -> {};
            case S_ENDPGM -> wave -> wave.setState(Wave.State.ENDED);
            case S_BARRIER -> wave -> wave.setState(Wave.State.AT_BARRIER);
            case S_BRANCH -> wave -> wave.jump(target);
            case S_CBRANCH_SCC0 -> branch(Operands.SCC, 0, target);
            case S_CBRANCH_SCC1 -> branch(Operands.SCC, 1, target);
            case S_CBRANCH_VCCZ -> branch(Operands.VCCZ, 1, target);
            case S_CBRANCH_VCCNZ -> branch(Operands.VCCZ, 0, target);
            case S_CBRANCH_EXECZ -> branch(Operands.EXECZ, 1, target);
            case S_CBRANCH_EXECNZ -> branch(Operands.EXECZ, 0, target);
            case S_GETPC_B64 ->
                wave -> wave.scalars().set(instruction.get(Field.DST), 2, address + code.offset(index + 1), 0);
            case S_SETPC_B64 -> longJump(instruction.source(0), address + code.offset(target), target);
            case S_GETREG_B32, S_SETREG_B32, S_SETREG_IMM32_B32 -> modeAccess(instruction);
            default -> new ScalarStep(instruction);
        };
    }

    private static Step branch(int flag, int taken, int target) {
        return wave -> {
            if (wave.scalars().require(flag, 1, "the branch") == taken) {
                wave.jump(target);
            }
        };
    }

    private static Step longJump(int register, long address, int target) {
        return wave -> {
            if (wave.scalars().require(register, 2, "the jump") != address) {
                throw new Fault("the address is not the one that the literal before it gives");
            }
            wave.jump(target);
        };
    }

    private static Step modeAccess(Instruction instruction) {
        int immediate = instruction.get(Field.IMMEDIATE);
        int offset = immediate >> 6 & 31;
        int width = (immediate >> 11) + 1;
        if ((immediate & 63) != FloatMode.REGISTER || offset + width > MODE_BITS) {
            throw new Fault("only the float settings of the MODE register are simulated");
        }
        int mask = ((1 << width) - 1) << offset;
        if (instruction.has(Field.DST)) {
            return wave -> wave.scalars().set(instruction.get(Field.DST), 1, (wave.floatMode() & mask) >> offset, 0);
        }
        ScalarSource source = ScalarSource.of(instruction, 0);
        return wave -> {
            if (source.undefined(wave) != 0) {
                throw Fault.undefined("the float mode");
            }
            wave.setFloatMode((wave.floatMode() & ~mask) | ((int) source.value(wave) << offset & mask));
        };
    }
}
