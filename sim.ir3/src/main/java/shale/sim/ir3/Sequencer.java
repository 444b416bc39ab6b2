package shale.sim.ir3;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import shale.ir.api.opcode.Bits;
import shale.isa.ir3.Common;
import shale.isa.ir3.Field;
import shale.isa.ir3.Flow;
import shale.isa.ir3.Ir3Op;
import shale.isa.ir3.Registers;

/**
 * Steps a wave through its program. Lanes that branch apart wait at their targets while the earliest ones run, and join
 * them again at an instruction marked (jp).
 */
final class Sequencer {
    private final List<Decoded> program;
    private final Wave wave;
    private final TreeMap<Integer, Long> waiting = new TreeMap<>();
    private final ArithmeticUnit arithmetic;
    private final TextureUnit textures;
    private final MemoryUnit memory;
    private int next;
    private long lanes;

    /** The lanes that {@code predt} or {@code predf} has switched off. */
    private long masked;

    Sequencer(List<Decoded> program, Wave wave) {
        this.program = program;
        this.wave = wave;
        arithmetic = new ArithmeticUnit(wave);
        textures = new TextureUnit(wave);
        memory = new MemoryUnit(wave);
        lanes = wave.running;
    }

    /** Runs to the next barrier and returns true, or to the end and returns false. */
    boolean run() {
        while (resume()) {
            Decoded instruction = program.get(next++);
            wave.device.spend(1);
            wave.active = lanes & ~masked;
            switch (instruction.category()) {
                case 0 -> flow(instruction);
                case 5 -> textures.execute(instruction);
                case 6 -> memory.execute(instruction);
                case 7 -> {
                    if (instruction.op() == Ir3Op.BAR) {
                        return true;
                    }
                }
                default -> arithmetic.execute(instruction);
            }
        }
        return false;
    }

    private boolean resume() {
        Map.Entry<Integer, Long> first = waiting.firstEntry();
        if (first != null && (lanes == 0 || first.getKey() <= next)) {
            if (lanes != 0) {
                waiting.merge(next, lanes, (a, b) -> a | b);
                Decoded target = program.get(first.getKey());
                if (first.getKey() == next && !target.has(Common.JOIN)) {
                    throw target.fault("needs (jp), since lanes that branched apart meet here");
                }
            }
            next = first.getKey();
            lanes = Objects.requireNonNull(waiting.remove(next));
        }
        return lanes != 0;
    }

    private void flow(Decoded instruction) {
        switch (instruction.op()) {
            case END -> {
                wave.running &= ~lanes;
                lanes = 0;
            }
            case KILL -> wave.helpers |= holding(instruction);
            case PREDT -> masked = lanes & ~holding(instruction);
            case PREDF -> masked = holding(instruction);
            case PREDE -> masked = 0;
            case NOP, SHPS, SHPE -> {}
            default -> {
                long taken = taking(instruction);
                lanes &= ~taken;
                if (taken != 0) {
                    waiting.merge(
                            instruction.index() + Flow.OFFSET.getSigned(instruction.word()), taken, (a, b) -> a | b);
                }
            }
        }
        if (instruction.has(Flow.END_HELPERS)) {
            wave.running &= ~(lanes & wave.helpers);
            lanes &= ~wave.helpers;
        }
    }

    /** The lanes that branch. The one that {@code getone} or {@code getlast} picks is the one that does not. */
    private long taking(Decoded branch) {
        return switch (branch.op()) {
            case BR -> holding(branch);
            case BANY -> holding(branch) != 0 ? lanes : 0;
            case BALL -> holding(branch) == lanes ? lanes : 0;
            case BRAO -> holding(branch) | holding(branch, Flow.SECOND_PREDICATE, Flow.SECOND_INVERT);
            case BRAA -> holding(branch) & holding(branch, Flow.SECOND_PREDICATE, Flow.SECOND_INVERT);
            case GETONE -> lanes & ~Long.lowestOneBit(lanes);
            case GETLAST -> lanes & ~lastCluster(2 << branch.get(Flow.CLUSTER));
            default -> lanes;
        };
    }

    /** The last active lane of the first cluster that has one. */
    private long lastCluster(int size) {
        int start = Long.numberOfTrailingZeros(lanes) / size * size;
        return Long.highestOneBit(lanes & Bits.mask(Math.min(size, Long.SIZE)) << start);
    }

    private long holding(Decoded instruction) {
        return holding(instruction, Flow.PREDICATE, Flow.INVERT);
    }

    private long holding(Decoded instruction, Field predicate, Field invert) {
        long holding = 0;
        for (long rest = lanes; rest != 0; rest &= rest - 1) {
            int value = wave.registers.use(
                    Registers.P0 + instruction.get(predicate), false, Long.numberOfTrailingZeros(rest), instruction);
            holding |= (value != 0) != instruction.has(invert) ? Long.lowestOneBit(rest) : 0;
        }
        return holding;
    }
}
