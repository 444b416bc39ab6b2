package shale.sim.gcn.alu;

import shale.isa.gcn.Field;
import shale.isa.gcn.Instruction;
import shale.sim.gcn.wave.Fault;
import shale.sim.gcn.wave.Lanes;
import shale.sim.gcn.wave.Step;
import shale.sim.gcn.wave.VectorFile;

/** The vector instructions that move values as they are: to and from single lanes, and between two registers. */
final class LaneSteps {
    private LaneSteps() {}

    static Step read(Instruction instruction) {
        int source = instruction.source(0);
        ScalarSource select = ScalarSource.of(instruction, 1);
        return wave -> {
            int lane = (int) (instruction.has(Field.SRC1) ? select.value(wave) : Lanes.first(wave.exec())) & 63;
            boolean undefined =
                    select.undefined(wave) != 0 || Lanes.contains(wave.vectors().undefined(source, 1), lane);
            wave.scalars().set(instruction.get(Field.DST), 1, wave.vectors().get(source, 1, lane), undefined ? -1 : 0);
        };
    }

    static Step write(Instruction instruction) {
        int destination = instruction.get(Field.DST);
        ScalarSource source = ScalarSource.of(instruction, 0);
        ScalarSource select = ScalarSource.of(instruction, 1);
        return wave -> {
            if (select.undefined(wave) != 0) {
                throw Fault.undefined("the lane");
            }
            int lane = (int) select.value(wave) & 63;
            wave.vectors().set(destination, 1, lane, source.value(wave));
            // A spilled lane mask may be partly undefined, and must come back usable.
            wave.vectors().written(destination, 1, 1L << lane, (int) source.undefined(wave) == -1 ? Lanes.ALL : 0);
        };
    }

    static Step swap(Instruction instruction) {
        int first = instruction.get(Field.DST);
        int second = instruction.source(0);
        return wave -> {
            VectorFile vectors = wave.vectors();
            long lanes = wave.exec();
            for (int lane = Lanes.first(lanes); lane < Lanes.COUNT; lane = Lanes.next(lanes, lane)) {
                long value = vectors.get(first, 1, lane);
                vectors.set(first, 1, lane, vectors.get(second, 1, lane));
                vectors.set(second, 1, lane, value);
            }
            long undefined = vectors.undefined(first, 1);
            vectors.written(first, 1, lanes, vectors.undefined(second, 1));
            vectors.written(second, 1, lanes, undefined);
        };
    }
}
