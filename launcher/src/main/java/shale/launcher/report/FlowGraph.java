package shale.launcher.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import shale.ir.api.Block;
import shale.ir.api.Construct;
import shale.ir.api.If;
import shale.ir.api.Instruction;
import shale.ir.api.Jump;
import shale.ir.api.Loop;
import shale.ir.api.Shader;
import shale.ir.api.source.Positions;

/**
 * Draws a shader's control-flow graph. The IR's structure gives the layout: the sides of an if stand next to each other,
 * and a loop has a lane on its left for the back edge and one on its right for breaks.
 */
final class FlowGraph {
    private static final int NODE_WIDTH = 120;
    private static final int NODE_HEIGHT = 28;
    private static final int GAP = 24;
    private static final int LANE = 12;

    /** A run of instructions with no branch in it. */
    private static final class Node {
        final int centre;
        final int top;
        int instructions;
        long position = Positions.NONE;

        Node(int centre, int top) {
            this.centre = centre;
            this.top = top;
        }
    }

    private final Html html;
    private final List<Node> nodes = new ArrayList<>();
    private final Map<Construct, List<Node>> breaks = new HashMap<>();
    private final Map<Block, Integer> widths = new HashMap<>();
    private final List<Runnable> edges = new ArrayList<>();
    private int nextTop = GAP / 2;

    private FlowGraph(Html html) {
        this.html = html;
    }

    static void write(Html html, Shader shader, SourcePane source) {
        FlowGraph graph = new FlowGraph(html);
        int width = graph.width(shader.body());
        graph.place(shader.body(), graph.add(width / 2));
        html.markup("<svg class=\"graph\" width=\"%d\" height=\"%d\">", width, graph.nextTop);
        graph.edges.forEach(Runnable::run);
        for (Node node : graph.nodes) {
            html.linked("<g", source.lineOf(shader.sources(), node.position))
                    .markup(
                            "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"4\"/>",
                            node.centre - NODE_WIDTH / 2, node.top, NODE_WIDTH, NODE_HEIGHT)
                    .markup("<text x=\"%d\" y=\"%d\">", node.centre, node.top + NODE_HEIGHT / 2)
                    .text(node.instructions + (node.instructions == 1 ? " instruction" : " instructions"))
                    .markup("</text></g>");
        }
        html.markup("</svg>");
    }

    private int width(Block block) {
        Integer known = widths.get(block);
        if (known != null) {
            return known;
        }
        int width = NODE_WIDTH + GAP;
        for (Instruction instruction : block) {
            if (instruction instanceof If branch) {
                width = Math.max(width, width(branch.thenBlock()) + width(branch.elseBlock()));
            } else if (instruction instanceof Loop loop) {
                width = Math.max(width, width(loop.body()) + 2 * LANE);
            }
        }
        widths.put(block, width);
        return width;
    }

    /** Lays a block out from its first node down. Returns its last node, unless it ends in a break. */
    private Optional<Node> place(Block block, Node first) {
        Node current = first;
        for (Instruction instruction : block) {
            if (current.position == Positions.NONE) {
                current.position = instruction.position();
            }
            if (instruction instanceof If branch) {
                current = place(branch, current);
            } else if (instruction instanceof Loop loop) {
                current = place(loop, current);
            } else if (!(instruction instanceof Jump)) {
                current.instructions++;
            }
        }
        if (block.terminator().kind() != Jump.Kind.BREAK) {
            return Optional.of(current);
        }
        breaks.computeIfAbsent(Objects.requireNonNull(block.terminator().target()), loop -> new ArrayList<>())
                .add(current);
        return Optional.empty();
    }

    private Node place(If branch, Node before) {
        int top = nextTop;
        Optional<Node> left = place(branch.thenBlock(), follow(before, before.centre - width(branch.elseBlock()) / 2));
        int bottom = nextTop;
        nextTop = top;
        Optional<Node> right = place(branch.elseBlock(), follow(before, before.centre + width(branch.thenBlock()) / 2));
        nextTop = Math.max(nextTop, bottom);
        Node join = add(before.centre);
        left.ifPresent(end -> connect(end, join));
        right.ifPresent(end -> connect(end, join));
        return join;
    }

    private Node place(Loop loop, Node before) {
        Node header = follow(before, before.centre);
        int lane = width(loop.body()) / 2 + LANE / 2;
        place(loop.body(), header).ifPresent(end -> detour(end, header, -lane));
        Node exit = add(before.centre);
        breaks.getOrDefault(loop, List.of()).forEach(end -> detour(end, exit, lane));
        return exit;
    }

    private Node add(int centre) {
        Node node = new Node(centre, nextTop);
        nodes.add(node);
        nextTop += NODE_HEIGHT + GAP;
        return node;
    }

    private Node follow(Node before, int centre) {
        Node node = add(centre);
        connect(before, node);
        return node;
    }

    private void connect(Node from, Node to) {
        edges.add(() -> html.markup(
                "<path d=\"M%d %dV%dH%dV%d\"/>",
                from.centre, from.top + NODE_HEIGHT, to.top - GAP / 2, to.centre, to.top));
    }

    /** An edge that runs along a lane and enters a node from that side. */
    private void detour(Node from, Node to, int lane) {
        edges.add(() -> html.markup(
                "<path class=\"detour\" d=\"M%d %dv%dH%dV%dH%d\"/>",
                from.centre,
                from.top + NODE_HEIGHT,
                GAP / 4,
                to.centre + lane,
                to.top + NODE_HEIGHT / 2,
                to.centre + Integer.signum(lane) * NODE_WIDTH / 2));
    }
}
