package shale.isa.spirv;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The storage classes of vertex, fragment and compute shaders. */
public enum StorageClass implements Numbered {
    UniformConstant(0),
    Input(1),
    Uniform(2),
    Output(3),
    Workgroup(4),
    Private(6),
    Function(7),
    PushConstant(9),
    Image(11),
    StorageBuffer(12),
    PhysicalStorageBuffer(5349);

    private static final Map<Integer, StorageClass> BY_NUMBER = Numbered.index(values());

    private final int number;

    StorageClass(int number) {
        this.number = number;
    }

    public static @Nullable StorageClass of(int number) {
        return BY_NUMBER.get(number);
    }

    @Override
    public int number() {
        return number;
    }
}
