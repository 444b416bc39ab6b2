package shale.backend.common.schedule;

import java.util.Arrays;
import java.util.List;
import shale.backend.common.mir.Instruction;
import shale.backend.common.mir.Machine;
import shale.backend.common.mir.Path;
import shale.backend.common.mir.Pseudo;
import shale.backend.common.mir.Value;

/** Which instructions of a block must come before which. Nodes are indices in the block's present order. */
final class Dependences {
    static final int NONE = -1;

    private final Instruction[] instructions;

    /** The predecessors of node n are those from starts[n] up to starts[n + 1]. */
    private final int[] starts;

    private int[] predecessors;
    private int edgeCount;

    /** For each edge, the operand that it carries, if any. */
    private int[] operands;

    /** The edges out of each node, as linked lists, and the node that each edge leads to. */
    private final int[] firstOut;

    private final int[] nextOut;
    private final int[] targets;

    private final int[] lastWriters = new int[Integer.SIZE];

    /** For each resource, the nodes that have read it since it was last written. */
    private final IntList[] readers = new IntList[Integer.SIZE];

    /**
     * Builds the graph.
     *
     * @param nodes room to note each value's defining node, for all the program's values
     */
    Dependences(List<Instruction> order, Machine machine, int[] nodes) {
        instructions = new Instruction[order.size()];
        starts = new int[size() + 1];
        predecessors = new int[4 * size()];
        operands = new int[predecessors.length];
        Arrays.fill(lastWriters, NONE);
        Flags flags = new Flags(order, machine.flags());
        for (int node = 0; node < size(); node++) {
            Instruction instruction = order.get(node);
            instructions[node] = instruction;
            addValueEdges(instruction, node, nodes);
            boolean copiesLanes = instruction instanceof Pseudo
                    && instruction.resultCount() > 0
                    && instruction.value().path() == Path.LANE;
            int reads = copiesLanes ? machine.executionMask() : instruction.reads();
            int writes = instruction.writes();
            addResourceEdges(node, reads & ~machine.flags(), writes & ~machine.flags());
            flags.addEdges(node, reads, writes);
            starts[node + 1] = edgeCount;
        }
        firstOut = new int[size()];
        Arrays.fill(firstOut, NONE);
        nextOut = new int[edgeCount];
        targets = new int[edgeCount];
        for (int node = 0; node < size(); node++) {
            for (int edge = firstEdge(node); edge < endEdge(node); edge++) {
                targets[edge] = node;
                nextOut[edge] = firstOut[source(edge)];
                firstOut[source(edge)] = edge;
            }
        }
    }

    int size() {
        return instructions.length;
    }

    Instruction instruction(int node) {
        return instructions[node];
    }

    int firstEdge(int node) {
        return starts[node];
    }

    int endEdge(int node) {
        return starts[node + 1];
    }

    int source(int edge) {
        return predecessors[edge];
    }

    int firstOut(int node) {
        return firstOut[node];
    }

    int nextOut(int edge) {
        return nextOut[edge];
    }

    int target(int edge) {
        return targets[edge];
    }

    int operand(int edge) {
        return operands[edge];
    }

    /** Whether an edge waits for its source's latency. */
    boolean carriesValue(int edge) {
        return operands[edge] != Instruction.NO_OPERAND;
    }

    private void addValueEdges(Instruction instruction, int node, int[] nodes) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (instruction.operand(i) instanceof Value value) {
                int source = nodes[value.id()];
                if (source < node && instructions[source].equals(value.definition())) {
                    add(source, i);
                }
            }
        }
        for (int i = 0; i < instruction.resultCount(); i++) {
            if (instruction.result(i) instanceof Value value) {
                nodes[value.id()] = node;
            }
        }
    }

    private void addResourceEdges(int node, int reads, int writes) {
        for (int rest = reads | writes; rest != 0; rest &= rest - 1) {
            int resource = Integer.numberOfTrailingZeros(rest);
            add(lastWriters[resource], Instruction.NO_OPERAND);
            if (readers[resource] == null) {
                readers[resource] = new IntList();
            }
            if ((writes >>> resource & 1) == 0) {
                readers[resource].add(node);
            } else {
                addAll(readers[resource]);
                readers[resource].clear();
                lastWriters[resource] = node;
            }
        }
    }

    private void addAll(IntList sources) {
        for (int i = 0; i < sources.size(); i++) {
            add(sources.get(i), Instruction.NO_OPERAND);
        }
    }

    private void add(int source, int operand) {
        if (source == NONE) {
            return;
        }
        if (edgeCount == predecessors.length) {
            predecessors = Arrays.copyOf(predecessors, 2 * edgeCount);
            operands = Arrays.copyOf(operands, 2 * edgeCount);
        }
        operands[edgeCount] = operand;
        predecessors[edgeCount++] = source;
    }

    /** Most writes of a flag are never read. Those need no order among themselves, only to stay out of the way. */
    private final class Flags {
        private final int mask;
        private final List<Instruction> order;
        private final IntList idleWriters = new IntList();
        private int lastUser = NONE;

        Flags(List<Instruction> order, int mask) {
            this.order = order;
            this.mask = mask;
        }

        /** Looks only as far as the next user of a flag, so the searches of a block do not overlap. */
        private boolean isRead(int writer) {
            for (int node = writer + 1; node < order.size(); node++) {
                Instruction next = order.get(node);
                if (((next.reads() | next.writes()) & mask) != 0) {
                    return (next.reads() & mask) != 0;
                }
            }
            return false;
        }

        void addEdges(int node, int reads, int writes) {
            if (((reads | writes) & mask) == 0) {
                return;
            }
            add(lastUser, Instruction.NO_OPERAND);
            if ((reads & mask) != 0 || isRead(node)) {
                addAll(idleWriters);
                idleWriters.clear();
                lastUser = node;
            } else {
                idleWriters.add(node);
            }
        }
    }
}
