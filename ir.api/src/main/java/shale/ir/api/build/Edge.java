package shale.ir.api.build;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import shale.ir.api.Block;
import shale.ir.api.Construct;
import shale.ir.api.Phi;
import shale.ir.api.Value;

/**
 * One way out of a construct.
 *
 * @param block the block whose terminator takes it
 * @param written the locals that were written on the way, with their last values
 */
record Edge(Block block, Flow flow, Map<Local, Value> written) {
    /**
     * Gives a construct a result for each local that differs between its edges, and returns each written local's value.
     *
     * @param carried locals that a loop writes on its way round, which its breaks see too
     * @param unwritten a local's value on an edge that did not write it
     * @param localLimit locals whose id is not below it are left out
     */
    static Map<Local, Value> merge(
            Construct construct,
            List<Edge> edges,
            Set<Local> carried,
            int localLimit,
            Function<Local, Value> unwritten) {
        Map<Local, Value> merged = new LinkedHashMap<>();
        Value[] values = new Value[edges.size()];
        Consumer<Local> mergeOne = local -> {
            if (local.id < localLimit && !merged.containsKey(local)) {
                Arrays.setAll(values, i -> edges.get(i).valueOf(local, unwritten));
                merged.put(local, join(construct, edges, values));
            }
        };
        for (Edge edge : edges) {
            edge.written.keySet().forEach(mergeOne);
        }
        if (!edges.isEmpty()) {
            carried.forEach(mergeOne);
        }
        return merged;
    }

    private Value valueOf(Local local, Function<Local, Value> unwritten) {
        Value value = written.get(local);
        return value == null ? unwritten.apply(local) : value;
    }

    private static Value join(Construct construct, List<Edge> edges, Value[] values) {
        boolean same = values[0].dominates(construct);
        for (Value value : values) {
            same &= value == values[0];
        }
        if (same) {
            return values[0];
        }
        Phi result = construct.addResult(values[0].bitSize(), values[0].width());
        for (int i = 0; i < values.length; i++) {
            edges.get(i).block.terminator().setOperand(result.index(), values[i]);
        }
        return result;
    }
}
