package shale.sim.ir3;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shale.isa.ir3.Alu;
import shale.isa.ir3.Assembly;
import shale.isa.ir3.Common;
import shale.isa.ir3.DataType;
import shale.isa.ir3.Field;
import shale.isa.ir3.Flow;
import shale.isa.ir3.Format;
import shale.isa.ir3.Ir3Op;
import shale.isa.ir3.Move;
import shale.isa.ir3.Source;
import shale.sim.core.SimulationException;

/** An instruction at its place in the program, with its sources taken apart. */
record Decoded(int index, long word, Ir3Op op, List<Source> sources) {
    static List<Decoded> all(byte[] bytes) {
        ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        List<Decoded> program = new ArrayList<>();
        while (words.remaining() >= Long.BYTES) {
            program.add(of(program.size(), words.getLong()));
        }
        return program;
    }

    private static Decoded of(int index, long word) {
        Ir3Op op = Ir3Op.of(word);
        List<Source> sources = op == null
                ? List.of()
                : op.format().sources().stream()
                        .map(slot -> slot.get(word))
                        .filter(Objects::nonNull)
                        .toList();
        if (op == null || sources.size() != op.format().sources().size()) {
            throw new SimulationException(
                    SimulationException.Reason.CODE,
                    "instruction " + index + ", " + HexFormat.of().toHexDigits(word) + ", is unknown");
        }
        return new Decoded(index, word, op, sources);
    }

    Format format() {
        return op.format();
    }

    int category() {
        return op.format().category();
    }

    int get(Field field) {
        return field.get(word);
    }

    boolean has(@Nullable Field flag) {
        return flag != null && flag.isSet(word);
    }

    DataType type(Field field) {
        return DataType.in(field, word);
    }

    boolean waitsShort() {
        return category() != 5 && category() != 6 && has(Common.SYNC_SHORT);
    }

    /** How many more times than once it runs. */
    int repeats() {
        return switch (format()) {
            case SWAP -> 1;
            case GATHER, SCATTER -> 3;
            default -> category() == 0 ? get(Flow.REPEAT) : category() <= 4 ? get(Common.REPEAT) : 0;
        };
    }

    int nops() {
        return format().carriesNops() && repeats() == 0 ? get(format().nops()) : 0;
    }

    /** What a repeat adds to the number of a source. */
    int advance(int source, int repeat) {
        return repeat > 0 && has(format().sources().get(source).repeat()) ? repeat : 0;
    }

    /** Of a move or an arithmetic instruction. */
    boolean readsHalves() {
        return switch (format()) {
            case MOVE, SWAP, GATHER, SCATTER, LANE_MASK ->
                type(Move.SOURCE_TYPE).isHalf();
            case FULL_TERNARY, HALF_TERNARY -> format() == Format.HALF_TERNARY;
            default -> !has(format() == Format.COMBINE ? Alu.COMBINE_FULL : Alu.FULL);
        };
    }

    /** Of a move or an arithmetic instruction. */
    boolean writesHalves() {
        return category() == 1 ? type(Move.DESTINATION_TYPE).isHalf() : readsHalves() != has(Alu.CONVERT);
    }

    SimulationException fault(String problem) {
        String text;
        try {
            text = new Assembly().disassemble(word, index);
        } catch (IllegalArgumentException unknown) {
            text = HexFormat.of().toHexDigits(word);
        }
        return new SimulationException(
                SimulationException.Reason.CODE, "instruction " + index + ", '" + text + "', " + problem);
    }
}
