package shale.backend.gcn.lower;

import static shale.backend.gcn.mir.Registers.SCALAR;
import static shale.backend.gcn.mir.Registers.SCALAR_SLOTS;
import static shale.backend.gcn.mir.Registers.VECTOR;
import static shale.backend.gcn.mir.Registers.VECTOR_SLOTS;
import static shale.backend.gcn.mir.Registers.WHOLE_WAVE;

import shale.backend.common.mir.Constant;
import shale.backend.common.mir.Move;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.Path;
import shale.backend.common.mir.Register;
import shale.backend.common.mir.RegisterFile;
import shale.backend.gcn.mir.Registers;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Field;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.OperandType;
import shale.isa.gcn.Operands;
import shale.isa.gcn.abi.BufferDescriptor;

/** Spells the allocator's moves, spills and reloads. None of them changes scc. */
final class Moves {
    private static final int OFFSET_MASK = 0xfff;
    private static final int ADDRESS_TEMPORARY = 2;

    private final Chip chip;
    private final Frame frame;
    private final LineWriter out;

    Moves(Chip chip, Frame frame, LineWriter out) {
        this.chip = chip;
        this.frame = frame;
        this.out = out;
    }

    /** Builds the descriptor for spills, from the arguments in these registers. */
    void setUpScratch(int base, int offset) {
        int descriptor = frame.scratchDescriptor();
        long settings = (long) BufferDescriptor.scratch(chip) << Integer.SIZE | 0xffffffffL;
        copy(new Register(SCALAR, descriptor, 2), new Register(SCALAR, base, 2));
        copy(new Register(SCALAR, descriptor + 2, 2), Constant.of64(settings));
        copy(new Register(SCALAR, frame.scratchOffset(), 1), new Register(SCALAR, offset, 1));
    }

    void lower(Move move) {
        if (isIn(move.target(), WHOLE_WAVE)) {
            out.useAllLanes(true);
        } else {
            out.useActiveLanes();
        }
        if (move.isSwap()) {
            swap(move.target(), (Register) move.source());
        } else {
            copy(move.target(), move.source());
        }
    }

    private void swap(Register first, Register second) {
        if (!Registers.isVector(first) || !Registers.isVector(second)) {
            Register temporary = temporary(first, 1);
            copyUnit(temporary, first);
            copyUnit(first, second);
            copyUnit(second, temporary);
            return;
        }
        int one = frame.operand(first);
        int other = frame.operand(second);
        if (Opcode.V_SWAP_B32.existsOn(chip)) {
            out.add(Opcode.V_SWAP_B32).operands(one, other);
        } else {
            out.add(Opcode.V_XOR_B32).operands(one, one, other);
            out.add(Opcode.V_XOR_B32).operands(other, one, other);
            out.add(Opcode.V_XOR_B32).operands(one, one, other);
        }
    }

    private void copy(Register target, Operand source) {
        int unit = 0;
        while (unit < target.size()) {
            boolean paired = unit + 1 < target.size() && copyPair(target.part(unit, 2), part(source, unit, 2));
            if (!paired) {
                copyUnit(target.part(unit, 1), part(source, unit, 1));
            }
            unit += paired ? 2 : 1;
        }
    }

    private boolean copyPair(Register target, Operand source) {
        int inline = source instanceof Constant constant
                ? Operands.constant(constant.value(), OperandType.B64)
                : Operands.LITERAL;
        if (Registers.isVector(target) && inline != Operands.LITERAL) {
            out.add(Opcode.V_LSHRREV_B64).operands(frame.operand(target), Operands.ZERO, inline);
            return true;
        }
        int scalar =
                source instanceof Register from && isIn(from, SCALAR) && from.index() % 2 == 0 ? from.index() : inline;
        if (isIn(target, SCALAR) && target.index() % 2 == 0 && scalar != Operands.LITERAL) {
            out.add(Opcode.S_MOV_B64).operands(target.index(), scalar);
            return true;
        }
        return false;
    }

    private void copyUnit(Register target, Operand source) {
        if (isIn(target, SCALAR_SLOTS)) {
            int value = inRegister(source, SCALAR, target);
            laneAccess(Opcode.V_WRITELANE_B32, target, frame.operand(target), value)
                    .set(Field.SRC2, frame.operand(target));
        } else if (isIn(target, VECTOR_SLOTS)) {
            int value = inRegister(source, VECTOR, target);
            scratchAccess(Opcode.BUFFER_STORE_DWORD, target).set(Field.SRC1, value);
        } else if (source instanceof Register from) {
            load(target, from);
        } else {
            Instruction move = new Instruction(moveOpcode(target)).operands(frame.operand(target));
            Encodings.shortenScalar(move.constant(Field.SRC0, (int) ((Constant) source).value()));
            out.add(move, 0, 0);
        }
    }

    private void load(Register target, Register source) {
        if (isIn(source, VECTOR_SLOTS)) {
            scratchAccess(Opcode.BUFFER_LOAD_DWORD, source).set(Field.DST, frame.operand(target));
        } else if (isIn(source, SCALAR_SLOTS)) {
            laneAccess(Opcode.V_READLANE_B32, source, target.index(), frame.operand(source));
        } else if (isIn(target, SCALAR) && !isIn(source, SCALAR)) {
            throw new IllegalStateException("no copy leads from " + source + " to " + target);
        } else {
            out.add(moveOpcode(target)).operands(frame.operand(target), frame.operand(source));
        }
    }

    private static Opcode moveOpcode(Register target) {
        return isIn(target, SCALAR) ? Opcode.S_MOV_B32 : Opcode.V_MOV_B32;
    }

    private int inRegister(Operand source, RegisterFile file, Register slot) {
        if (source instanceof Register register && isIn(register, file)) {
            return frame.operand(register);
        }
        Register temporary = temporary(slot, 0);
        copyUnit(temporary, source);
        return frame.operand(temporary);
    }

    private Register temporary(Register like, int index) {
        return like.file().path() == Path.WAVE
                ? new Register(SCALAR, frame.temporaryPair() + index, 1)
                : new Register(VECTOR, frame.temporaryVgpr(index), 1);
    }

    private Instruction laneAccess(Opcode opcode, Register slot, int destination, int source) {
        return out.add(opcode).operands(destination, source).constant(Field.SRC1, slot.index() % Chip.WAVE_SIZE);
    }

    private Instruction scratchAccess(Opcode opcode, Register slot) {
        int address = frame.slotAddress(slot.index());
        int offset = Operands.NONE;
        if (address > OFFSET_MASK) {
            offset = Operands.vgpr(frame.temporaryVgpr(ADDRESS_TEMPORARY));
            out.add(Opcode.V_MOV_B32).operands(offset).constant(Field.SRC0, address & ~OFFSET_MASK);
        }
        return out.add(opcode)
                .operands(Operands.NONE, offset, Operands.NONE, frame.scratchDescriptor(), frame.scratchOffset())
                .set(Field.OFFSET_ENABLED, offset != Operands.NONE)
                .set(Field.IMMEDIATE, address & OFFSET_MASK);
    }

    private static boolean isIn(Register register, RegisterFile file) {
        return register.file().index() == file.index();
    }

    private static Operand part(Operand whole, int unit, int size) {
        return whole instanceof Register register
                ? register.part(unit, size)
                : ((Constant) whole).slice(unit * Integer.SIZE, size * Integer.SIZE);
    }
}
