package shale.backend.gcn.lower;

import static shale.backend.gcn.mir.Registers.SCALAR;
import static shale.backend.gcn.mir.Registers.VECTOR;

import java.util.ArrayList;
import java.util.List;
import shale.backend.common.live.Liveness;
import shale.backend.common.mir.Block;
import shale.backend.common.mir.Constant;
import shale.backend.common.mir.Move;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.Path;
import shale.backend.common.mir.Register;
import shale.backend.common.mir.Value;
import shale.backend.gcn.mir.GcnInstruction;
import shale.backend.gcn.mir.Resources;
import shale.backend.gcn.mir.SelectedStage;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Field;
import shale.isa.gcn.Format;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.OperandType;
import shale.isa.gcn.Operands;
import shale.isa.gcn.abi.Argument;

/** Rewrites an allocated program as real instructions, block for block. Phis, collects and splits leave nothing. */
public final class Lowering {
    private final Frame frame;
    private final LineWriter out;
    private final Moves moves;

    private Lowering(Chip chip, Frame frame) {
        this.frame = frame;
        out = new LineWriter(frame);
        moves = new Moves(chip, frame, out);
    }

    public static List<CodeBlock> lower(SelectedStage stage, Liveness liveness, Frame frame, Chip chip) {
        List<Block> blocks = stage.program().blocks();
        List<CodeBlock> code = new ArrayList<>(blocks.size());
        for (Block block : blocks) {
            code.add(new CodeBlock(block.index(), block.instructions().size()));
        }
        Lowering lowering = new Lowering(chip, frame);
        if (frame.spills()) {
            lowering.out.begin(code.get(0));
            lowering.moves.setUpScratch(
                    stage.register(Argument.Kind.SCRATCH_BASE), stage.register(Argument.Kind.SCRATCH_OFFSET));
        }
        for (Block block : blocks) {
            CodeBlock lowered = code.get(block.index());
            lowering.out.begin(lowered);
            lowering.lower(block, liveness);
            List<Block> successors = block.successors(Path.WAVE);
            if (!successors.isEmpty()) {
                lowered.next = code.get(successors.get(successors.size() - 1).index());
                lowered.taken =
                        successors.size() > 1 ? code.get(successors.get(0).index()) : null;
            }
        }
        return code;
    }

    private void lower(Block block, Liveness liveness) {
        int sgprs = liveness.unitsAtStart(block, SCALAR);
        int vgprs = liveness.unitsAtStart(block, VECTOR);
        for (shale.backend.common.mir.Instruction instruction : block.instructions()) {
            sgprs += instruction.growth(SCALAR);
            vgprs += instruction.growth(VECTOR);
            out.setOrigin(new Line.Origin(instruction.position(), sgprs, vgprs));
            if (instruction instanceof GcnInstruction real) {
                lower(real);
            } else if (instruction instanceof Move move) {
                moves.lower(move);
            }
        }
        out.useActiveLanes();
    }

    private void lower(GcnInstruction source) {
        if (source.opcode() == Opcode.S_NOP) {
            return;
        }
        switchLanes(source);
        Instruction instruction = new Instruction(source.opcode()).format(source.format());
        source.copyFieldsTo(instruction);
        for (int i = 0; i < source.resultCount(); i++) {
            instruction.set(Field.at(i), frame.operand(source.allocatedResult(i)));
        }
        int lastUses = 0;
        for (int i = 0; i < source.sourceCount(); i++) {
            setSource(instruction, Field.source(i), source.allocatedOperand(i));
            lastUses |= source.isLastUse(i) ? 1 << i : 0;
        }
        int tied = source.tiedOperand();
        if (tied != GcnInstruction.NO_OPERAND && !(source.operand(tied) instanceof Value)) {
            throw new IllegalStateException("the tied operand of '" + source + "' is not a value");
        }
        if (instruction.format() == Format.MIMG) {
            instruction.set(Field.ADDRESS_COUNT, source.operandBits(0) / Integer.SIZE);
        }
        Encodings.shorten(instruction);
        out.add(instruction, source.memory(), lastUses);
    }

    private void switchLanes(GcnInstruction source) {
        switch (source.lanes()) {
            case ALL -> out.useAllLanes(false);
            case MASKED -> out.useLanesIn(frame.operand((Register) source.allocatedOperand(source.mask())));
            case ACTIVE -> {
                if (source.isTerminator() || ((source.reads() | source.writes()) & Resources.EXEC) != 0) {
                    out.useActiveLanes();
                } else {
                    out.leaveMask();
                }
            }
        }
    }

    private void setSource(Instruction instruction, Field field, Operand operand) {
        if (operand instanceof Register register) {
            instruction.set(field, frame.operand(register));
        } else if (operand instanceof Constant constant) {
            OperandType type = instruction.opcode().type(field);
            instruction.set(field, Operands.constant(constant.value(), type));
            if (instruction.get(field) == Operands.LITERAL) {
                instruction.set(Field.LITERAL, literal(constant.value(), type));
            }
        } else if (operand.bits() > 0) {
            // Any register will do for undefined bits, but only a constant is sure to be readable.
            instruction.set(field, Operands.ZERO);
        }
    }

    private static int literal(long value, OperandType type) {
        if (type == OperandType.F64 ? (int) value != 0 : type.registers() == 2 && value >>> Integer.SIZE != 0) {
            throw new IllegalStateException("no literal holds 0x" + Long.toHexString(value));
        }
        return type == OperandType.F64 ? (int) (value >>> Integer.SIZE) : type.is16Bit() ? (char) value : (int) value;
    }
}
