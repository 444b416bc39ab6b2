package shale.isa.spirv;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The decorations that mean something to Shale. */
public enum Decoration implements Numbered {
    RelaxedPrecision(0),
    SpecId(1),
    Block(2),
    BufferBlock(3),
    RowMajor(4),
    ColMajor(5),
    ArrayStride(6),
    MatrixStride(7),
    BuiltIn(11),
    NoPerspective(13),
    Flat(14),
    Centroid(16),
    Sample(17),
    Invariant(18),
    Restrict(19),
    Aliased(20),
    Volatile(21),
    Coherent(23),
    NonWritable(24),
    NonReadable(25),
    Location(30),
    Component(31),
    Index(32),
    Binding(33),
    DescriptorSet(34),
    Offset(35),
    FPRoundingMode(39),
    NoContraction(42),
    InputAttachmentIndex(43),
    NonUniform(5300);

    private static final Map<Integer, Decoration> BY_NUMBER = Numbered.index(values());

    private final int number;

    Decoration(int number) {
        this.number = number;
    }

    public static @Nullable Decoration of(int number) {
        return BY_NUMBER.get(number);
    }

    @Override
    public int number() {
        return number;
    }
}
