package shale.frontend.glsl.link;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import shale.frontend.glsl.language.Log;
import shale.frontend.glsl.tree.GlslFunction;
import shale.frontend.glsl.tree.Unit;

/** Finds recursion, which GLSL forbids, and calls of functions that have no body. */
public final class CallGraph {
    private record Visit(GlslFunction function, Iterator<Map.Entry<GlslFunction, Long>> calls) {}

    private final Log log;
    private final boolean bodiesRequired;
    private final Set<GlslFunction> seen = new HashSet<>();
    private final Set<GlslFunction> open = new HashSet<>();

    private CallGraph(Log log, boolean bodiesRequired) {
        this.log = log;
        this.bodiesRequired = bodiesRequired;
    }

    /** Checks all functions of a unit, called or not. */
    public static void checkRecursion(Unit unit, Log log) {
        CallGraph graph = new CallGraph(log, false);
        unit.functions().values().forEach(overloads -> overloads.forEach(graph::visit));
    }

    /** Checks what some functions reach, across units. */
    static void checkReachable(List<GlslFunction> roots, Log log) {
        roots.forEach(new CallGraph(log, true)::visit);
    }

    private void visit(GlslFunction root) {
        Deque<Visit> path = new ArrayDeque<>();
        enter(root, path);
        while (!path.isEmpty()) {
            if (!path.getLast().calls.hasNext()) {
                open.remove(path.removeLast().function);
                continue;
            }
            Map.Entry<GlslFunction, Long> call = path.getLast().calls.next();
            GlslFunction callee = call.getKey().implementation();
            if (open.contains(callee)) {
                String cycle = path.stream()
                        .map(Visit::function)
                        .dropWhile(function -> function != callee)
                        .map(GlslFunction::name)
                        .collect(Collectors.joining(" -> "));
                log.error(call.getValue(), "recursion is not allowed: " + cycle + " -> " + callee.name());
            } else if (enter(callee, path) && bodiesRequired && callee.definition() == null) {
                log.error(call.getValue(), "'" + callee.describe() + "' is called but never defined");
            }
        }
    }

    private boolean enter(GlslFunction function, Deque<Visit> path) {
        boolean fresh = seen.add(function);
        if (fresh && !function.calls().isEmpty()) {
            open.add(function);
            path.addLast(new Visit(function, function.calls().entrySet().iterator()));
        }
        return fresh;
    }
}
