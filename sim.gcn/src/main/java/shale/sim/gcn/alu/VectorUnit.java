package shale.sim.gcn.alu;

import java.util.Arrays;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Field;
import shale.isa.gcn.Format;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.OperandType;
import shale.isa.gcn.Operands;
import shale.isa.gcn.Trait;
import shale.sim.gcn.wave.Lanes;
import shale.sim.gcn.wave.Step;
import shale.sim.gcn.wave.Wave;

/** Prepares the vector ALU instructions of one program, which share its working space. */
public final class VectorUnit {
    private final Chip chip;
    private final Column[] inputs = {new Column(), new Column(), new Column()};
    private final Column output = new Column();
    private final Column secondOutput = new Column();

    public VectorUnit(Chip chip) {
        this.chip = chip;
    }

    public Step step(Instruction instruction) {
        return switch (instruction.opcode()) {
            case V_NOP -> wave -> {};
            case V_READFIRSTLANE_B32, V_READLANE_B32 -> LaneSteps.read(instruction);
            case V_WRITELANE_B32 -> LaneSteps.write(instruction);
            case V_SWAP_B32 -> LaneSteps.swap(instruction);
            case V_DIV_FMAS_F32 -> lastDivisionStep(instruction, Opcode.V_FMA_F32);
            case V_DIV_FMAS_F64 -> lastDivisionStep(instruction, Opcode.V_FMA_F64);
            default -> {
                OperandType type = instruction.opcode().type(Field.DST);
                if (type == OperandType.PACKED_B16 || type == OperandType.PACKED_F16) {
                    yield packed(instruction);
                }
                yield type == OperandType.MASK ? comparison(instruction) : arithmetic(instruction);
            }
        };
    }

    private Step arithmetic(Instruction instruction) {
        Step step = wholeArithmetic(instruction);
        int addend = instruction.get(Field.SRC2);
        if (instruction.opcode() != Opcode.V_MAD_U64_U32 || !Operands.isVector(addend)) {
            return step;
        }
        // LLVM leaves the addend's high word undefined where it wants only the low word of the result.
        return wave -> {
            long undefined = wave.vectors().undefined(addend, 1);
            step.run(wave);
            undefined |= inputs[0].undefined | inputs[1].undefined;
            wave.vectors().written(instruction.get(Field.DST), 1, wave.exec(), undefined);
        };
    }

    private Step wholeArithmetic(Instruction instruction) {
        Opcode opcode = instruction.opcode();
        VectorSource[] sources = sources(instruction, false);
        LaneFunction function = LaneFunctions.of(instruction, chip);
        LaneFunction carry = instruction.has(Field.CARRY) ? LaneFunctions.carry(opcode) : null;
        CrossLane movement = instruction.format() == Format.DPP ? new CrossLane(instruction) : null;
        VectorResult result = new VectorResult(instruction, chip);
        return wave -> {
            read(wave, sources);
            if (opcode == Opcode.V_MBCNT_LO_U32_B32 || opcode == Opcode.V_MBCNT_HI_U32_B32) {
                Arrays.setAll(inputs[2].values, lane -> lane);
            }
            long lanes = movement == null ? wave.exec() : movement.apply(inputs[0], wave.exec());
            evaluate(wave, function, lanes, output);
            if (opcode == Opcode.V_CNDMASK_B32) {
                long second = inputs[2].toMask();
                output.undefined =
                        inputs[2].undefined | (inputs[0].undefined & ~second) | (inputs[1].undefined & second);
            }
            if (carry != null) {
                evaluate(wave, carry, lanes, secondOutput);
                writeMask(wave, instruction.get(Field.CARRY), secondOutput, lanes);
            }
            result.write(wave, output, lanes);
        };
    }

    /** The lanes that vcc marks undo a scaling, and the others do a plain multiply-add. */
    private Step lastDivisionStep(Instruction instruction, Opcode plainOpcode) {
        VectorSource[] sources = sources(instruction, false);
        LaneFunction unscaling = LaneFunctions.of(instruction, chip);
        LaneFunction plain = new FloatFunction(plainOpcode, instruction, chip);
        VectorResult result = new VectorResult(instruction, chip);
        return wave -> {
            long scaled = wave.scalars().get(Operands.VCC, 2);
            read(wave, sources);
            inputs[0].undefined |= wave.scalars().undefined(Operands.VCC, 2);
            evaluate(wave, unscaling, wave.exec() & scaled, output);
            result.write(wave, output, wave.exec() & scaled);
            evaluate(wave, plain, wave.exec() & ~scaled, output);
            result.write(wave, output, wave.exec() & ~scaled);
        };
    }

    private Step comparison(Instruction instruction) {
        VectorSource[] sources = sources(instruction, false);
        LaneFunction function = LaneFunctions.of(instruction, chip);
        return wave -> {
            long lanes = wave.exec();
            read(wave, sources);
            evaluate(wave, function, lanes, output);
            writeMask(wave, instruction.get(Field.DST), output, lanes);
            if (instruction.opcode().has(Trait.WRITES_EXEC)) {
                writeMask(wave, Operands.EXEC, output, lanes);
            }
        };
    }

    private Step packed(Instruction instruction) {
        VectorSource[] low = sources(instruction, false);
        VectorSource[] high = sources(instruction, true);
        LaneFunction function = LaneFunctions.of(instruction, chip);
        VectorResult result = new VectorResult(instruction, chip);
        return wave -> {
            long lanes = wave.exec();
            read(wave, low);
            evaluate(wave, function, lanes, output);
            read(wave, high);
            evaluate(wave, function, lanes, secondOutput);
            for (int lane = 0; lane < Lanes.COUNT; lane++) {
                output.values[lane] = (output.values[lane] & 0xffff) | secondOutput.values[lane] << Short.SIZE;
            }
            result.write(wave, output, lanes);
        };
    }

    private static VectorSource[] sources(Instruction instruction, boolean high) {
        VectorSource[] sources = new VectorSource[instruction.opcode().sourceCount()];
        Arrays.setAll(sources, index -> new VectorSource(instruction, index, high));
        return sources;
    }

    /** Fills the inputs; those without a source are zero. */
    private void read(Wave wave, VectorSource[] sources) {
        for (int index = 0; index < inputs.length; index++) {
            if (index < sources.length) {
                sources[index].read(wave, inputs[index]);
            } else {
                inputs[index].fill(0, 0);
            }
        }
    }

    /** Neighbouring lanes often hold the same values, and then the function is applied only once. */
    private void evaluate(Wave wave, LaneFunction function, long lanes, Column result) {
        long[] a = inputs[0].values;
        long[] b = inputs[1].values;
        long[] c = inputs[2].values;
        long[] values = result.values;
        int mode = wave.floatMode();
        int last = -1;
        for (int lane = 0; lane < Lanes.COUNT; lane++) {
            if (last >= 0 && a[lane] == a[last] && b[lane] == b[last] && c[lane] == c[last]) {
                values[lane] = values[last];
            } else if (Lanes.contains(lanes, lane)) {
                values[lane] = function.apply(a[lane], b[lane], c[lane], mode);
                last = lane;
            }
        }
        result.undefined = inputs[0].undefined | inputs[1].undefined | inputs[2].undefined;
    }

    /** The bits of inactive lanes are cleared. */
    private static void writeMask(Wave wave, int register, Column column, long lanes) {
        wave.scalars().set(register, 2, column.toMask() & lanes, column.undefined & lanes);
    }
}
