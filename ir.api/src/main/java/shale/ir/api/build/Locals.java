package shale.ir.api.build;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import shale.ir.api.Loop;
import shale.ir.api.Phi;
import shale.ir.api.Value;

/** The current value of each local. Writes are logged so that an arm's can be collected and undone. */
final class Locals {
    /**
     * The start of a stretch of writes.
     *
     * @param outerArm the arm to return to
     */
    record Mark(int logSize, int outerArm) {}

    private record Saved(Local local, Value value, int loopDepth, int savedIn) {}

    private record OpenLoop(Loop loop, List<Local> carried) {}

    private final List<Saved> log = new ArrayList<>();
    private final List<OpenLoop> loops = new ArrayList<>();
    private int count;
    private int arm;
    private int armCount;

    /** The id that the next local gets. */
    int count() {
        return count;
    }

    Local declare(Value initial) {
        return new Local(count++, initial, loops.size(), arm);
    }

    Value read(Local local) {
        return valueAt(local, loops.size());
    }

    /** The value on entering the innermost loop, for a local that no standing write in it has changed. */
    Value readOutsideLoop(Local local) {
        return valueAt(local, loops.size() - 1);
    }

    /** Inside a loop, a value from outside is read through a parameter, since a later write may come round again. */
    private Value valueAt(Local local, int loopDepth) {
        if (local.loopDepth >= loopDepth) {
            return local.value;
        }
        if (local.parameters.length < loopDepth) {
            local.parameters = Arrays.copyOf(local.parameters, loopDepth);
        }
        OpenLoop open = loops.get(loopDepth - 1);
        Phi parameter = local.parameters[loopDepth - 1];
        if (parameter == null || parameter.owner() != open.loop()) {
            parameter = open.loop().addParameter(valueAt(local, loopDepth - 1));
            open.carried().add(local);
            local.parameters[loopDepth - 1] = parameter;
        }
        return parameter;
    }

    void write(Local local, Value value) {
        if (local.savedIn != arm) {
            log.add(new Saved(local, local.value, local.loopDepth, local.savedIn));
            local.savedIn = arm;
        }
        local.value = value;
        local.loopDepth = loops.size();
    }

    Mark beginArm() {
        Mark mark = new Mark(log.size(), arm);
        arm = ++armCount;
        return mark;
    }

    /** The values of the locals written since a mark, leaving out those whose id is not below the limit. */
    Map<Local, Value> writtenSince(Mark mark, int limit) {
        Map<Local, Value> written = new LinkedHashMap<>();
        for (int i = mark.logSize(); i < log.size(); i++) {
            Local local = log.get(i).local();
            if (local.id < limit) {
                written.put(local, local.value);
            }
        }
        return written;
    }

    void undo(Mark mark) {
        while (log.size() > mark.logSize()) {
            Saved saved = log.remove(log.size() - 1);
            saved.local().value = saved.value();
            saved.local().loopDepth = saved.loopDepth();
            saved.local().savedIn = saved.savedIn();
        }
        arm = mark.outerArm();
    }

    void enterLoop(Loop loop) {
        loops.add(new OpenLoop(loop, new ArrayList<>()));
    }

    /** Gives each parameter its next value, and drops those that turned out never to change. */
    void exitLoop(Map<Local, Value> atBackEdge) {
        OpenLoop open = loops.remove(loops.size() - 1);
        Loop loop = open.loop();
        BitSet unchanging = new BitSet();
        for (Phi parameter : loop.parameters()) {
            Value next = atBackEdge.getOrDefault(open.carried().get(parameter.index()), parameter);
            if (next == parameter || next == loop.operand(parameter.index())) {
                unchanging.set(parameter.index());
            } else {
                loop.body().terminator().setOperand(parameter.index(), next);
            }
        }
        unchanging.stream().forEach(index -> loop.parameters().get(index).replaceUsesWith(loop.operand(index)));
        loop.removeParameters(parameter -> unchanging.get(parameter.index()));
    }
}
