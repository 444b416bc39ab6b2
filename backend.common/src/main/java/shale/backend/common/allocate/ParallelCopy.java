package shale.backend.common.allocate;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.backend.common.mir.Constant;
import shale.backend.common.mir.Instruction;
import shale.backend.common.mir.Move;
import shale.backend.common.mir.Operand;
import shale.backend.common.mir.Register;
import shale.backend.common.mir.RegisterFile;

/**
 * Orders copies that happen at once, so that none overwrites what another has yet to read. It works on whole registers,
 * and on single units only where a part of a register is involved.
 *
 * <pre>
 * before: r0, r1, r2 = r1, r0, r0
 * after:  move r2, r0; swap r0, r1
 * </pre>
 */
final class ParallelCopy {
    private final List<Move> copies = new ArrayList<>();
    private final List<Move> constants = new ArrayList<>();

    /** For the first unit of each piece of each file: how many pending copies read it, and the one that writes it. */
    private final int[][] readers;

    private final @Nullable Move[][] writers;
    private final List<Move> ordered = new ArrayList<>();
    private boolean hasParts;

    ParallelCopy(List<Allowance> allowances) {
        readers = new int[allowances.size()][];
        writers = new Move[allowances.size()][];
        for (int file = 0; file < readers.length; file++) {
            readers[file] = new int[allowances.get(file).extent()];
            writers[file] = new Move[allowances.get(file).extent()];
        }
    }

    /** Adds a copy of registers, of a constant, or of nothing, to the units that start at a register. */
    void add(RegisterFile file, int register, Operand source) {
        if (source instanceof Register from && (from.index() != register || from.fileIndex() != file.index())) {
            int piece = (register | from.index() | from.size()) % file.registerUnits() == 0 ? file.registerUnits() : 1;
            hasParts |= piece < file.registerUnits();
            cut(new Register(file, register, from.size()), from, piece);
        } else if (source instanceof Constant constant) {
            int units = file.units(constant.bits());
            constants.add(Move.copy(new Register(file, register, units), constant.slice(0, units * file.unitBits())));
        }
    }

    private void cut(Register target, Register source, int piece) {
        for (int unit = 0; unit < source.size(); unit += piece) {
            copies.add(Move.copy(target.part(unit, piece), source.part(unit, piece)));
        }
    }

    /** Appends the moves to a block's instructions, and starts afresh. */
    void emit(List<Instruction> instructions, long position) {
        if (copies.isEmpty() && constants.isEmpty()) {
            return;
        }
        if (hasParts && piecesOverlapUnevenly()) {
            List<Move> whole = List.copyOf(copies);
            copies.clear();
            whole.forEach(copy -> cut(copy.target(), (Register) copy.source(), 1));
        }
        for (Move copy : copies) {
            Register source = (Register) copy.source();
            writers[copy.target().fileIndex()][copy.target().index()] = copy;
            readers[source.fileIndex()][source.index()]++;
        }
        copies.forEach(this::emitChain);
        copies.forEach(this::emitCycle);
        constants.forEach(this::append);
        for (Move move : ordered) {
            move.setPosition(position);
            instructions.add(move);
        }
        copies.clear();
        constants.clear();
        ordered.clear();
        hasParts = false;
    }

    /** Whether a piece is written that overlaps a piece of another size that is read. */
    private boolean piecesOverlapUnevenly() {
        for (Move writer : copies) {
            for (Move reader : copies) {
                if (writer.target().size() != reader.target().size()
                        && writer.target().overlaps((Register) reader.source())) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Emits a copy whose target nothing reads, then the copy that was waiting for its source, and so on. */
    private void emitChain(Move first) {
        Move copy = writer(first.target());
        while (copy != null && readers[copy.target().fileIndex()][copy.target().index()] == 0) {
            append(copy);
            copy = writer(retire(copy));
        }
    }

    /** Only cycles are left by now. Each swap settles one piece, and the last settles two. */
    private void emitCycle(Move first) {
        Move copy = writer(first.target());
        while (copy != null) {
            Register source = retire(copy);
            Move next = writer(source);
            if (next != null) {
                ordered.add(Move.swap(copy.target(), source));
            }
            copy = next;
        }
    }

    private @Nullable Move writer(Register unit) {
        return writers[unit.fileIndex()][unit.index()];
    }

    private Register retire(Move copy) {
        Register source = (Register) copy.source();
        writers[copy.target().fileIndex()][copy.target().index()] = null;
        readers[source.fileIndex()][source.index()]--;
        return source;
    }

    /** Widens the previous move where it can, since a target may move several units at once. */
    private void append(Move copy) {
        Move joined = ordered.isEmpty() ? null : join(ordered.get(ordered.size() - 1), copy);
        if (joined == null) {
            ordered.add(copy);
        } else {
            ordered.set(ordered.size() - 1, joined);
        }
    }

    private static @Nullable Move join(Move first, Move second) {
        Register target = first.isSwap() ? null : join(first.target(), second.target());
        if (target == null) {
            return null;
        }
        if (first.source() instanceof Register low && second.source() instanceof Register high) {
            Register source = join(low, high);
            return source == null || source.overlaps(target) ? null : Move.copy(target, source);
        }
        if (first.source() instanceof Constant low
                && second.source() instanceof Constant high
                && target.bits() <= Long.SIZE) {
            return Move.copy(target, new Constant(low.value() | high.value() << low.bits(), target.bits()));
        }
        return null;
    }

    private static @Nullable Register join(Register low, Register high) {
        return low.fileIndex() == high.fileIndex() && low.index() + low.size() == high.index()
                ? new Register(low.file(), low.index(), low.size() + high.size())
                : null;
    }
}
