package shale.backend.gcn.select.subgroup;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import shale.backend.common.mir.Operand;
import shale.backend.gcn.mir.GcnInstruction;
import shale.backend.gcn.mir.Registers;
import shale.backend.gcn.select.alu.FloatOpcodes;
import shale.backend.gcn.select.alu.Operations;
import shale.backend.gcn.select.emit.Emitter;
import shale.backend.gcn.select.emit.Literals;
import shale.ir.api.Attribute;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.opcode.Op;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Field;
import shale.isa.gcn.Format;
import shale.isa.gcn.Modifiers;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.stage.LaneMoves;

/** Reductions and scans. They run in all 64 lanes, of which the inactive ones hold the operation's identity. */
final class Scans {
    private final Intrinsic scan;
    private final Emitter emit;
    private final Operations operations;
    private final Op op;
    private final int size;
    private final Operand identity;

    /** Takes the size of the data, of which a 1-bit boolean must have been widened. */
    Scans(Emitter emit, Operations operations, Intrinsic scan, int size) {
        this.emit = emit;
        this.operations = operations;
        op = scan.get(Attribute.OPERATION, Op.class);
        this.size = size;
        this.scan = scan;
        identity = Literals.sized(LaneMoves.identity(scan, size), size);
    }

    Operand combine(Operand data) {
        Operand total = onAllLanes(data, spread -> {
            Operand sum = scan.is(IntrinsicOp.EXCLUSIVE_SCAN)
                    ? moved(spread, Modifiers.WAVE_SHIFT_RIGHT, LaneMoves.ALL_ROWS)
                    : spread;
            for (LaneMoves.Step step : LaneMoves.steps(scan)) {
                sum = step.control() == LaneMoves.SWAP_ROWS
                        ? operations.binary(op, size, emit.perWord(sum, this::swapRows), sum)
                        : step(sum, step.control(), step.rows());
            }
            return sum;
        });
        if (!LaneMoves.endsInLastLane(scan)) {
            return emit.builder().copy(Registers.vgpr(Emitter.size(total)), total);
        }
        Operand last = Literals.of(Chip.WAVE_SIZE - 1);
        return emit.perWord(
                total, word -> emit.verbatim(Opcode.V_READLANE_B32, word, last).value());
    }

    private Operand onAllLanes(Operand data, UnaryOperator<Operand> computation) {
        Operand active = emit.scalar(Opcode.S_MOV_B64, Registers.EXEC);
        Operand[] words = emit.words(data);
        Arrays.setAll(words, i -> emit.toVector(words[i]));
        Operand[] neutral = emit.words(identity);
        return emit.inWholeWave(() -> {
            Arrays.setAll(words, i -> emit.select(active, words[i], neutral[i]));
            return computation.apply(emit.join(words));
        });
    }

    private Operand swapRows(Operand word) {
        return emit.verbatim(Opcode.DS_SWIZZLE_B32, word)
                .set(Field.IMMEDIATE, LaneMoves.SWAP_ROWS)
                .value();
    }

    /** Combines each lane of some rows with another lane. A lane that has no other keeps its value. */
    private Operand step(Operand sum, int control, int rows) {
        Opcode opcode = size == Integer.SIZE ? opcodeWithDpp() : null;
        return opcode == null
                ? operations.binary(op, size, moved(sum, control, rows), sum)
                : across(emit.verbatim(opcode, sum, sum), control, rows, sum);
    }

    private Operand moved(Operand sum, int control, int rows) {
        Operand[] words = emit.words(sum);
        Operand[] neutral = emit.words(identity);
        for (int i = 0; i < words.length; i++) {
            Operand otherwise = emit.toVector(neutral[i]);
            words[i] = across(emit.verbatim(Opcode.V_MOV_B32, words[i]), control, rows, otherwise);
        }
        return emit.join(words);
    }

    private static Operand across(GcnInstruction instruction, int control, int rows, Operand otherwise) {
        return instruction
                .format(Format.DPP)
                .set(Field.DPP_CONTROL, control)
                .set(Field.ROW_MASK, rows)
                .keeping(otherwise)
                .value();
    }

    private @Nullable Opcode opcodeWithDpp() {
        return switch (op) {
            case IADD -> emit.has(Opcode.V_ADD_U32) ? Opcode.V_ADD_U32 : Opcode.V_ADD_CO_U32;
            case IMIN -> Opcode.V_MIN_I32;
            case IMAX -> Opcode.V_MAX_I32;
            case UMIN -> Opcode.V_MIN_U32;
            case UMAX -> Opcode.V_MAX_U32;
            case IAND -> Opcode.V_AND_B32;
            case IOR -> Opcode.V_OR_B32;
            case IXOR -> Opcode.V_XOR_B32;
            case IMUL -> null;
            default -> FloatOpcodes.of(op, size);
        };
    }
}
