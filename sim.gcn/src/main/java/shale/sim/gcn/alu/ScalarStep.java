package shale.sim.gcn.alu;

import shale.isa.gcn.Field;
import shale.isa.gcn.Format;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.Operands;
import shale.isa.gcn.Trait;
import shale.sim.gcn.wave.Lanes;
import shale.sim.gcn.wave.ScalarFile;
import shale.sim.gcn.wave.Step;
import shale.sim.gcn.wave.Wave;

/** Runs scalar arithmetic. Logic keeps track of single undefined bits, since lane masks are built up piece by piece. */
final class ScalarStep implements Step {
    private final Opcode opcode;
    private final ScalarSource first;
    private final ScalarSource second;
    private final int destination;
    private final int size;
    private final int truthTable;

    ScalarStep(Instruction instruction) {
        opcode = instruction.opcode();
        first = ScalarSource.of(instruction, 0);
        second = secondSource(instruction);
        destination = instruction.get(Field.DST);
        size = instruction.size(Field.DST);
        truthTable = ScalarMath.truthTable(opcode);
    }

    private static ScalarSource secondSource(Instruction instruction) {
        Opcode opcode = instruction.opcode();
        if (opcode.format() == Format.SOPK) {
            int immediate = instruction.get(Field.IMMEDIATE);
            return ScalarSource.of(
                    opcode.name().endsWith("U32") ? immediate : Integer.toUnsignedLong((short) immediate));
        }
        return opcode.has(Trait.WRITES_EXEC) ? new ScalarSource(Operands.EXEC, 2, 0) : ScalarSource.of(instruction, 1);
    }

    @Override
    public void run(Wave wave) {
        long a = first.value(wave);
        long b = second.value(wave);
        if (truthTable >= 0) {
            runLogic(wave, a, b);
            return;
        }
        ScalarFile scalars = wave.scalars();
        int condition = (int) scalars.get(Operands.SCC, 1);
        long result = ScalarMath.result(opcode, a, b, condition) & sizeMask();
        long undefined = undefinedBits(wave, condition) & sizeMask();
        if (opcode.has(Trait.WRITES_SCC)) {
            scalars.setCondition(
                    ScalarMath.condition(opcode, a, b, condition, result),
                    ScalarFile.isZeroUndefined(result, undefined));
        }
        if (size > 0) {
            scalars.set(destination, size, result, undefined);
        }
    }

    private long undefinedBits(Wave wave, int condition) {
        long a = first.undefined(wave);
        long b = second.undefined(wave);
        if (opcode.has(Trait.READS_SCC) && wave.scalars().undefined(Operands.SCC, 1) != 0) {
            return -1;
        }
        if ((a | b) == 0) {
            return 0;
        }
        return switch (opcode) {
            case S_CSELECT_B32, S_CSELECT_B64 -> condition != 0 ? a : b;
            case S_WQM_B32, S_WQM_B64 -> Lanes.wholeQuads(a) & ~Lanes.wholeQuads(first.value(wave) & ~a);
            default -> -1;
        };
    }

    /** A bit is undefined if the choices for the sources' undefined bits do not all give the same. */
    private void runLogic(Wave wave, long a, long b) {
        long openA = first.undefined(wave);
        long openB = second.undefined(wave);
        long result = logic(a, b) & sizeMask();
        long undefined = ((result ^ logic(a ^ openA, b))
                        | (result ^ logic(a, b ^ openB))
                        | (result ^ logic(a ^ openA, b ^ openB)))
                & sizeMask();
        ScalarFile scalars = wave.scalars();
        if (opcode.has(Trait.WRITES_SCC)) {
            scalars.setCondition(result != 0, ScalarFile.isZeroUndefined(result, undefined));
        }
        boolean savesExec = opcode.has(Trait.WRITES_EXEC)
                && opcode != Opcode.S_ANDN1_WREXEC_B64
                && opcode != Opcode.S_ANDN2_WREXEC_B64;
        scalars.set(destination, size, savesExec ? b : result, savesExec ? openB : undefined);
        if (opcode.has(Trait.WRITES_EXEC)) {
            scalars.set(Operands.EXEC, 2, result, undefined);
        }
    }

    private long logic(long a, long b) {
        return (~a & ~b & row(0)) | (~a & b & row(1)) | (a & ~b & row(2)) | (a & b & row(3));
    }

    private long row(int index) {
        return -(truthTable >> index & 1);
    }

    private long sizeMask() {
        return size == 2 ? -1 : 0xffffffffL;
    }
}
