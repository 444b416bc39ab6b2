package shale.backend.ir3.finish;

import static shale.backend.ir3.mir.Files.GENERAL;
import static shale.backend.ir3.mir.Files.SLOTS;

import java.util.ArrayList;
import java.util.List;
import shale.backend.common.live.Liveness;
import shale.backend.common.mir.Block;
import shale.backend.common.mir.Constant;
import shale.backend.common.mir.Instruction;
import shale.backend.common.mir.Move;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.Register;
import shale.backend.common.mir.Value;
import shale.backend.ir3.finish.Line.Span;
import shale.backend.ir3.mir.Files;
import shale.backend.ir3.mir.Ir3Instruction;
import shale.isa.ir3.Common;
import shale.isa.ir3.DataType;
import shale.isa.ir3.Field;
import shale.isa.ir3.Ir3Op;
import shale.isa.ir3.Memory;
import shale.isa.ir3.Source;
import shale.isa.ir3.SourceSlot;
import shale.isa.ir3.Texture;

/** Writes an allocated block as lines: fills in the registers, and spells moves, spills and reloads. */
final class Spelling {
    /** Above the allocated registers when any spill: one for an address and two for data. */
    static final int SPILL_UNITS = 6;

    /** The bytes that the offset of ldp and stp reaches. */
    private static final int PAGE = 4096;

    private static final int NO_PAGE = -1;

    private final int temporaries;
    private final int spillBase;
    private List<Line> lines = new ArrayList<>();
    private long position;
    private int live;

    /** What the address temporary holds. */
    private int page;

    /**
     * Prepares for one program.
     *
     * @param temporaries the first unit above those that were allocated
     * @param spillBase where the slots begin in private memory
     */
    Spelling(int temporaries, int spillBase) {
        this.temporaries = temporaries;
        this.spillBase = spillBase;
    }

    List<Line> of(Block block, Liveness liveness) {
        lines = new ArrayList<>(block.instructions().size());
        page = NO_PAGE;
        live = liveness.unitsAtStart(block, GENERAL);
        for (Instruction instruction : block.instructions()) {
            position = instruction.position();
            live += instruction.growth(GENERAL);
            if (instruction instanceof Ir3Instruction real) {
                spell(real);
            } else if (instruction instanceof Move move) {
                spell(move);
            }
        }
        return lines;
    }

    private void spell(Ir3Instruction instruction) {
        Line line = add(instruction.op(), instruction.word());
        List<SourceSlot> slots = instruction.op().format().sources();
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (instruction.allocatedOperand(i) instanceof Register register) {
                boolean half = isHalf(instruction.operand(i), register);
                int number = read(line, register, half, i);
                Field field = i < slots.size() ? null : instruction.field(i);
                if (i < slots.size()) {
                    line.word = slots.get(i).set(line.word, new Source(Source.Kind.REGISTER, number));
                } else if (field != null) {
                    line.word = field.set(line.word, number);
                }
            }
        }
        if (instruction.resultCount() > 0) {
            Register result = instruction.allocatedResult(0);
            write(line, Common.DESTINATION, result, isHalf(instruction.result(0), result));
        }
        expand(line);
    }

    /** Adds what the opcodes that stand for several instructions still lack. */
    private void expand(Line line) {
        switch (line.op) {
            case DSXPP_1, DSYPP_1 -> repeat(line, line.op).word |= Texture.PROJECTIVE.mask();
            case SAMGP0 -> List.of(Ir3Op.SAMGP1, Ir3Op.SAMGP2, Ir3Op.SAMGP3).forEach(op -> repeat(line, op));
            case SHPS -> add(Ir3Op.GETONE, Ir3Op.GETONE.bits());
            case MOVMSK ->
                line.writes.add(
                        new Span(line.writes.get(0).end(), line.writes.get(0).end() + 1, false, -1));
            default -> {}
        }
    }

    private Line repeat(Line line, Ir3Op op) {
        Line again = add(op, line.word ^ line.op.bits() ^ op.bits());
        again.reads.addAll(line.reads);
        again.writes.addAll(line.writes);
        return again;
    }

    /** A vector of halves is told from a full register by its alignment. */
    private static boolean isHalf(Operand operand, Register registers) {
        return registers.size() == 1
                || (operand instanceof Value value && value.registerClass().alignment() == 1);
    }

    private Line add(Ir3Op op, long word) {
        Line line = new Line(op, word, position, live);
        lines.add(line);
        return line;
    }

    /** Notes a read, and returns the register's number. */
    private static int read(Line line, Register registers, boolean half, int operand) {
        line.reads.add(span(registers, half, operand));
        return number(registers, half);
    }

    private static void write(Line line, Field field, Register registers, boolean half) {
        line.writes.add(span(registers, half, -1));
        line.word = field.set(line.word, number(registers, half));
    }

    private static Span span(Register registers, boolean half, int operand) {
        int first = Files.isSpecial(registers) ? Span.unit(registers.index()) : registers.index();
        return new Span(first, first + (Files.isSpecial(registers) ? 1 : registers.size()), half, operand);
    }

    private static int number(Register registers, boolean half) {
        return half || Files.isSpecial(registers) ? registers.index() : registers.index() / 2;
    }

    private void spell(Move move) {
        Register target = move.target();
        int unit = 0;
        while (unit < target.size()) {
            int start = move.source() instanceof Register source ? source.index() + unit : 0;
            int size = unit + 1 < target.size() && ((target.index() + unit) | start) % 2 == 0 ? 2 : 1;
            Operand source = move.source() instanceof Register registers
                    ? registers.part(unit, size)
                    : ((Constant) move.source()).slice(unit * Short.SIZE, size * Short.SIZE);
            if (move.isSwap()) {
                swap(target.part(unit, size), (Register) source);
            } else {
                copy(target.part(unit, size), source);
            }
            unit += size;
        }
    }

    private void swap(Register first, Register second) {
        if (isSlot(first) || isSlot(second)) {
            Register temporary = temporary(2, first.size());
            copy(temporary, first);
            copy(first, second);
            copy(second, temporary);
            return;
        }
        boolean half = first.size() == 1;
        List<Field> fields = shale.isa.ir3.Move.REGISTERS;
        Line line = addMove(Ir3Op.SWZ, first);
        write(line, fields.get(2), second, half);
        line.word = fields.get(0).set(line.word, read(line, second, half, 0));
        line.word = fields.get(1).set(line.word, read(line, first, half, 1));
    }

    private void copy(Register target, Operand source) {
        boolean half = target.size() == 1;
        if (isSlot(target)) {
            Register data =
                    source instanceof Register register && !isSlot(register) ? register : temporary(1, target.size());
            if (!data.equals(source)) {
                copy(data, source);
            }
            Line store = addSlotAccess(Ir3Op.STP, target, Memory.STORE_ADDRESS, Memory.STORE_OFFSET);
            store.word = Memory.STORE_DATA.set(store.word, read(store, data, half, 1));
        } else if (source instanceof Register slot && isSlot(slot)) {
            write(
                    addSlotAccess(Ir3Op.LDP, slot, Memory.LOAD_ADDRESS, Memory.LOAD_OFFSET),
                    Common.DESTINATION,
                    target,
                    half);
        } else {
            Line line = addMove(Ir3Op.MOV, target);
            Source from = source instanceof Register register
                    ? new Source(Source.Kind.REGISTER, read(line, register, half, 0))
                    : new Source(Source.Kind.IMMEDIATE, (int) ((Constant) source).value());
            line.word = Ir3Op.MOV.format().sources().get(0).set(line.word, from);
        }
    }

    private Line addMove(Ir3Op op, Register target) {
        int type = type(target);
        Line line = add(
                op, shale.isa.ir3.Move.DESTINATION_TYPE.set(shale.isa.ir3.Move.SOURCE_TYPE.set(op.bits(), type), type));
        write(line, Common.DESTINATION, target, target.size() == 1);
        return line;
    }

    private Line addSlotAccess(Ir3Op op, Register slot, Field address, Field offset) {
        int bytes = spillBase + slot.index() * Short.BYTES;
        if (page != bytes / PAGE) {
            page = bytes / PAGE;
            copy(temporary(0, 2), Constant.of32(page * PAGE));
        }
        Line line = add(op, offset.set(Memory.COUNT.set(Memory.TYPE.set(op.bits(), type(slot)), 1), bytes % PAGE));
        line.word = address.set(line.word, read(line, temporary(0, 2), false, 0));
        return line;
    }

    private static int type(Register registers) {
        return (registers.size() == 1 ? DataType.U16 : DataType.U32).ordinal();
    }

    private Register temporary(int index, int size) {
        return new Register(GENERAL, temporaries + 2 * index, size);
    }

    private static boolean isSlot(Register registers) {
        return registers.file().index() == SLOTS.index();
    }
}
