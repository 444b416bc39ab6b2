package shale.launcher.run;

import java.util.ArrayList;
import java.util.List;
import shale.ir.api.Placement;
import shale.ir.api.Variable;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.Type;
import shale.sim.core.Slots;
import shale.sim.core.Vertex;

/** Makes the vertices of a draw. */
public final class Mesh {
    /** The corners of two triangles that fill a square. */
    private static final int[] SQUARE = {0, 1, 2, 2, 1, 3};

    private Mesh() {}

    /** Returns a vertex whose attributes are all (0, 0, 0, 1), as those with no data are. */
    public static Vertex blank(List<Variable> attributes, int index) {
        Vertex vertex = new Vertex(index, 0);
        for (Variable attribute : attributes) {
            if (attribute.type() instanceof Type.Vector vector && vector.bitSize() <= Integer.SIZE) {
                int one = vector.base() == BaseType.FLOAT ? Float.floatToRawIntBits(1) : 1;
                vertex.attributes().set(firstSlot(attribute) + 3, one);
            }
        }
        return vertex;
    }

    /** Returns the first slot of an attribute's first location. */
    public static int firstSlot(Variable attribute) {
        return 4 * ((Placement.Slot) attribute.placement()).location();
    }

    /** Sets adjacent slots. */
    public static void put(Slots slots, int first, float... values) {
        for (int index = 0; index < values.length; index++) {
            slots.setFloat(first + index, values[index]);
        }
    }

    /** Returns triangles that fill the viewport: location 0 runs from -1 to 1, and other float vectors from 0 to 1. */
    public static List<Vertex> fullScreen(List<Variable> attributes, int count) {
        List<Vertex> vertices = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            Vertex vertex = blank(attributes, index);
            int x = SQUARE[index % SQUARE.length] % 2;
            int y = SQUARE[index % SQUARE.length] / 2;
            for (Variable attribute : attributes) {
                int slot = firstSlot(attribute);
                if (attribute.type() instanceof Type.Vector vector && vector.base() == BaseType.FLOAT) {
                    put(vertex.attributes(), slot, slot == 0 ? 2 * x - 1 : x, slot == 0 ? 2 * y - 1 : y);
                }
            }
            vertices.add(vertex);
        }
        return vertices;
    }

    /**
     * Reads a vertex from each line that is not blank: the components of the attributes in the order of their locations.
     *
     * @throws InputException if a line has too few or too many numbers, or an attribute is not a 32-bit vector
     */
    public static List<Vertex> parse(List<Variable> attributes, String text) {
        List<Variable> ordered = attributes.stream()
                .sorted((first, second) -> Integer.compare(ownSlot(first), ownSlot(second)))
                .toList();
        int expected = ordered.stream().mapToInt(each -> vector(each).width()).sum();
        List<Vertex> vertices = new ArrayList<>();
        for (String line : text.lines().filter(each -> !each.isBlank()).toList()) {
            String[] words = line.strip().split("[\\s,]+", -1);
            if (words.length != expected) {
                throw new InputException("vertex " + vertices.size() + " has " + words.length
                        + " numbers, but the shader's attributes take " + expected);
            }
            Vertex vertex = blank(attributes, vertices.size());
            int next = 0;
            for (Variable attribute : ordered) {
                for (int component = 0; component < vector(attribute).width(); component++) {
                    long bits = Scalars.parse(words[next++], vector(attribute).base(), Integer.SIZE);
                    vertex.attributes().set(ownSlot(attribute) + component, (int) bits);
                }
            }
            vertices.add(vertex);
        }
        return vertices;
    }

    private static int ownSlot(Variable attribute) {
        return firstSlot(attribute) + ((Placement.Slot) attribute.placement()).component();
    }

    private static Type.Vector vector(Variable attribute) {
        if (attribute.type() instanceof Type.Vector vector && vector.bitSize() <= Integer.SIZE) {
            return vector;
        }
        throw new InputException("attribute '" + attribute.name() + "' is not a scalar or vector of up to 32 bits");
    }
}
