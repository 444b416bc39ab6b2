package shale.backend.common.schedule;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import shale.backend.common.live.LiveSet;
import shale.backend.common.mir.Instruction;
import shale.backend.common.mir.Pseudo;
import shale.backend.common.mir.RegisterFile;
import shale.backend.common.mir.Value;

/**
 * Bottom-up list scheduling that sinks an instruction to its first user whenever that frees at least as many units of
 * one file as it ties up. Otherwise the given order stands.
 *
 * <pre>
 * before: a = load p; b = load p + 4; store a; store b
 * after:  a = load p; store a; b = load p + 4; store b
 * </pre>
 */
final class PressureOrder {
    /** How many of the instructions that became free to go most recently are looked at in each step. */
    private static final int CANDIDATES = 12;

    private final Dependences graph;
    private final LiveSet live;
    private final RegisterFile file;
    private final int[] unplacedUsers;
    private final boolean[] placed;
    private final IntList ready = new IntList();
    private final List<Instruction> order;

    private PressureOrder(Dependences graph, LiveSet live, RegisterFile file) {
        this.graph = graph;
        this.live = live;
        this.file = file;
        order = new ArrayList<>(graph.size());
        placed = new boolean[graph.size()];
        unplacedUsers = new int[graph.size()];
        for (int edge = 0; edge < graph.endEdge(graph.size() - 1); edge++) {
            unplacedUsers[graph.source(edge)]++;
        }
    }

    /** Orders a block, given the values that are live at its end. It uses that set up. */
    static List<Instruction> of(Dependences graph, LiveSet liveOut, RegisterFile file) {
        PressureOrder schedule = new PressureOrder(graph, liveOut, file);
        for (int node = graph.size() - 1; node >= 0; node--) {
            if (!schedule.placed[node]) {
                schedule.place(node);
                schedule.sinkWhatPays();
            }
        }
        Collections.reverse(schedule.order);
        return schedule.order;
    }

    private void sinkWhatPays() {
        int i = ready.size() - 1;
        while (i >= 0 && i >= ready.size() - CANDIDATES) {
            int node = ready.get(i);
            if (placed[node] || pays(graph.instruction(node))) {
                ready.remove(i);
                if (!placed[node]) {
                    place(node);
                }
                i = ready.size();
            }
            i--;
        }
    }

    private boolean pays(Instruction instruction) {
        int saving = 0;
        for (int i = 0; i < instruction.resultCount(); i++) {
            if (instruction.result(i) instanceof Value value && isOurs(value) && live.contains(value)) {
                saving += value.size();
            }
        }
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (instruction.operand(i) instanceof Value value && isOurs(value) && !live.contains(value)) {
                saving -= value.size();
            }
        }
        return saving >= 0 && !Pseudo.is(instruction, Pseudo.Kind.INPUTS);
    }

    private boolean isOurs(Value value) {
        return value.fileIndex() == file.index();
    }

    private void place(int node) {
        Instruction instruction = graph.instruction(node);
        order.add(instruction);
        placed[node] = true;
        for (int i = 0; i < instruction.resultCount(); i++) {
            if (instruction.result(i) instanceof Value value) {
                live.remove(value);
            }
        }
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (instruction.operand(i) instanceof Value value) {
                live.add(value);
            }
        }
        for (int edge = graph.firstEdge(node); edge < graph.endEdge(node); edge++) {
            if (--unplacedUsers[graph.source(edge)] == 0) {
                ready.add(graph.source(edge));
            }
        }
    }
}
