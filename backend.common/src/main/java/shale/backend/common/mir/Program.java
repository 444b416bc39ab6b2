package shale.backend.common.mir;

import java.util.ArrayList;
import java.util.List;

/** One shader stage in machine IR. */
public final class Program {
    private final Machine machine;
    private final List<Block> blocks = new ArrayList<>();
    private final List<Value> values = new ArrayList<>(256);

    Program(Machine machine) {
        this.machine = machine;
    }

    public Machine machine() {
        return machine;
    }

    /** In layout order; the first is the entry. */
    public List<Block> blocks() {
        return blocks;
    }

    public Value newValue(RegisterClass registerClass) {
        Value value = new Value(values.size(), registerClass);
        values.add(value);
        return value;
    }

    /** One more than the highest id. */
    public int valueCount() {
        return values.size();
    }

    public Value value(int id) {
        return values.get(id);
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (Block block : blocks) {
            text.append(block + ": wave to " + block.successors(Path.WAVE));
            text.append(", lanes to " + block.successors(Path.LANE) + "\n");
            block.phis().forEach(phi -> text.append("    " + phi + "\n"));
            block.instructions().forEach(instruction -> text.append("    " + instruction + "\n"));
        }
        return text.toString();
    }
}
