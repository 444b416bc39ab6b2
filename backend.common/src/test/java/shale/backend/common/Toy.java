package shale.backend.common;

import java.util.List;
import shale.backend.common.mir.Instruction;
import shale.backend.common.mir.Machine;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.Path;
import shale.backend.common.mir.Register;
import shale.backend.common.mir.RegisterClass;
import shale.backend.common.mir.RegisterFile;
import shale.backend.common.mir.Result;

/** An instruction of a made-up target that has every kind of constraint. Its results are a hash of what it reads. */
final class Toy extends Instruction {
    static final RegisterFile SCALAR = new RegisterFile(0, "s", Path.WAVE, 16, 1);
    static final RegisterFile VECTOR = new RegisterFile(1, "v", Path.LANE, 16, 2);
    static final RegisterFile SCALAR_SLOTS = new RegisterFile(2, "ss", Path.WAVE, 16, 1);
    static final RegisterFile VECTOR_SLOTS = new RegisterFile(3, "vs", Path.LANE, 16, 2);
    static final int FLAG = 1;
    static final int MASK = 2;
    static final int MEMORY = 4;
    static final Machine MACHINE = new Machine(List.of(SCALAR, VECTOR, SCALAR_SLOTS, VECTOR_SLOTS), FLAG, MASK);

    /** A pair of scalar units above those in general use. */
    static final int SPECIAL = 200;

    int salt;
    int reads;
    int writes;
    int latency;
    int tied = NO_OPERAND;
    int specialOperand = NO_OPERAND;
    boolean earlyClobber;
    boolean fixesResult;
    boolean prefersSpecial;
    boolean terminator;

    Toy(List<? extends Result> results, List<? extends Operand> operands) {
        super(results.toArray(new Result[0]), operands.toArray(new Operand[0]));
    }

    /** Even sizes are aligned, as full registers are among half ones. */
    static RegisterClass shape(RegisterFile file, int size) {
        return new RegisterClass(file, size, Math.min(Integer.lowestOneBit(size), file.equals(SCALAR) ? 4 : 2));
    }

    @Override
    public String name() {
        return "toy" + salt;
    }

    @Override
    public int reads() {
        return reads;
    }

    @Override
    public int writes() {
        return writes;
    }

    @Override
    public int issueCycles() {
        return 1;
    }

    @Override
    public int latency() {
        return latency;
    }

    @Override
    public boolean isTerminator() {
        return terminator;
    }

    @Override
    public int tiedOperand() {
        return tied;
    }

    @Override
    public boolean isEarlyClobber() {
        return earlyClobber;
    }

    @Override
    public int fixedOperand(int index) {
        return index == specialOperand ? SPECIAL : Register.NONE;
    }

    @Override
    public int fixedResult(int index) {
        return fixesResult && index == resultCount() - 1 ? SPECIAL : Register.NONE;
    }

    @Override
    public int preferredResult(int index) {
        return prefersSpecial && index == resultCount() - 1 ? SPECIAL : Register.NONE;
    }
}
