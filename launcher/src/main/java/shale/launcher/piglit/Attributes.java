package shale.launcher.piglit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import shale.ir.api.Placement;
import shale.ir.api.Variable;
import shale.launcher.run.Mesh;
import shale.sim.core.Vertex;

/** Makes the vertices of a test's draws, from a rectangle or from its {@code [vertex data]} table. */
final class Attributes {
    /**
     * One heading of the table: {@code name/type/components}, then a location within an array or a matrix.
     *
     * @param slot where the values go, unless the shader has no such attribute
     */
    private record Column(ValueType type, int components, Optional<Integer> slot) {}

    private final List<Variable> inputs;
    private final List<Column> columns = new ArrayList<>();
    private final List<List<String>> rows = new ArrayList<>();

    Attributes(List<Variable> inputs, List<Words> table) {
        this.inputs = inputs;
        table.forEach(line -> rows.add(line.rest()));
        if (!rows.isEmpty()) {
            rows.remove(0).forEach(heading -> columns.add(column(heading)));
        }
    }

    private Column column(String heading) {
        Words parts = new Words(0, heading.replace('/', ' '));
        String name = parts.word();
        ValueType type = ValueType.parse(parts.word());
        int components = parts.natural(4);
        int location = parts.hasNext() ? parts.natural(Byte.MAX_VALUE) : 0;
        return new Column(type, components, slot(name).map(slot -> slot + 4 * location));
    }

    /** Returns the corners of a triangle strip. Each rectangle is x, y, width and height. */
    List<Vertex> rectangle(float[] position, float[] texture) {
        Optional<Integer> positionSlot =
                slot("piglit_vertex").or(() -> slot("gl_Vertex")).or(this::firstGeneric);
        Optional<Integer> textureSlot = slot("piglit_texcoord").or(() -> slot("gl_MultiTexCoord0"));
        List<Vertex> vertices = new ArrayList<>();
        for (int corner = 0; corner < 4; corner++) {
            Vertex vertex = blank(corner);
            positionSlot.ifPresent(slot -> place(vertex, slot, position));
            textureSlot.ifPresent(slot -> place(vertex, slot, texture));
            vertices.add(vertex);
        }
        return vertices;
    }

    private static void place(Vertex vertex, int slot, float[] rectangle) {
        float x = rectangle[0] + (vertex.index() % 2 == 0 ? 0 : rectangle[2]);
        float y = rectangle[1] + (vertex.index() < 2 ? 0 : rectangle[3]);
        Mesh.put(vertex.attributes(), slot, x, y);
    }

    List<Vertex> fromTable(int first, int count) {
        List<Vertex> vertices = new ArrayList<>();
        for (int index = first; index < first + count; index++) {
            Vertex vertex = blank(index);
            if (!columns.isEmpty()) {
                fill(vertex);
            }
            vertices.add(vertex);
        }
        return vertices;
    }

    private void fill(Vertex vertex) {
        int needed = columns.stream().mapToInt(Column::components).sum();
        if (vertex.index() >= rows.size() || rows.get(vertex.index()).size() < needed) {
            throw TestStop.fail("[vertex data] lacks values for vertex " + vertex.index());
        }
        int next = 0;
        for (Column column : columns) {
            int words = column.type().bitSize() / Integer.SIZE;
            for (int word = 0; column.slot().isPresent() && word < words * column.components(); word++) {
                long bits = column.type().bits(rows.get(vertex.index()).get(next + word / words));
                vertex.attributes().set(column.slot().get() + word, (int) (bits >>> (Integer.SIZE * (word % words))));
            }
            next += column.components();
        }
    }

    /** OpenGL's current colour starts as white. */
    private Vertex blank(int index) {
        Vertex vertex = Mesh.blank(inputs, index);
        slot("gl_Color").ifPresent(slot -> Mesh.put(vertex.attributes(), slot, 1, 1, 1, 1));
        slot("gl_Normal").ifPresent(slot -> Mesh.put(vertex.attributes(), slot, 0, 0, 1));
        return vertex;
    }

    private Optional<Integer> slot(String name) {
        return inputs.stream()
                .filter(input -> input.name().equals(name))
                .findFirst()
                .map(Mesh::firstSlot);
    }

    /** Location 0 stands for the position if no attribute has a name that says so. */
    private Optional<Integer> firstGeneric() {
        return inputs.stream()
                .filter(input ->
                        !input.name().startsWith("gl_") && ((Placement.Slot) input.placement()).location() == 0)
                .findFirst()
                .map(Mesh::firstSlot);
    }
}
