package shale.isa.ir3;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The layouts of instructions. */
public enum Format {
    PLAIN(0, Flow.OPCODE),
    PREDICATED(0, Flow.OPCODE),
    JUMP(0, Flow.OPCODE),
    CLUSTER_JUMP(0, Flow.OPCODE),
    BRANCH(0, Flow.OPCODE, Flow.BRANCH_KIND),
    DOUBLE_BRANCH(0, Flow.OPCODE, Flow.BRANCH_KIND),
    MOVE(1, Move.OPCODE),
    SWAP(1, Move.OPCODE, Common.REPEAT),
    GATHER(1, Move.OPCODE, Common.REPEAT),
    SCATTER(1, Move.OPCODE, Common.REPEAT),
    LANE_MASK(1, Move.OPCODE),
    UNARY(2, Alu.OPCODE),
    BINARY(2, Alu.OPCODE),
    COMPARE(2, Alu.OPCODE),
    INPUT(2, Alu.OPCODE, Alu.FLAT),
    FULL_TERNARY(3, Alu.TERNARY_OPCODE),
    HALF_TERNARY(3, Alu.TERNARY_OPCODE),
    COMBINE(3, Alu.TERNARY_OPCODE),
    SPECIAL(4, Alu.OPCODE),
    /** With a sampler; a second source only for offsets. */
    SAMPLE(5, Texture.OPCODE),
    SAMPLE_LEVEL(5, Texture.OPCODE),
    QUERY_LEVEL(5, Texture.OPCODE),
    QUERY(5, Texture.OPCODE),
    DERIVATIVE(5, Texture.OPCODE),
    UNTYPED_DERIVATIVE(5, Texture.OPCODE),
    CLUSTER_BROADCAST(5, Texture.OPCODE, Texture.PROJECTIVE),
    QUAD_BROADCAST(5, Texture.OPCODE, Texture.PROJECTIVE.continuedIn(Texture.CLUSTER)),
    QUAD_SWAP(5, Texture.OPCODE, Texture.PROJECTIVE.continuedIn(Texture.CLUSTER)),
    LOAD_GLOBAL(6, Memory.OPCODE, Field.bit(0).continuedIn(Field.bits(22, 23))),
    LOAD_GLOBAL_INDEXED(6, Memory.OPCODE, Field.bit(0).continuedIn(Field.bits(22, 23))),
    STORE_GLOBAL(6, Memory.OPCODE, Field.bit(23).continuedIn(Field.bit(40))),
    STORE_GLOBAL_INDEXED(6, Memory.OPCODE, Field.bit(23).continuedIn(Field.bit(40))),
    LOAD(6, Memory.OPCODE, Field.bit(0).continuedIn(Field.bit(23))),
    STORE(6, Memory.OPCODE, Field.bit(23).continuedIn(Field.bit(40))),
    LOAD_FLAT(6, Memory.OPCODE, Field.bits(22, 23)),
    STORE_CONSTANT(6, Memory.OPCODE, Field.bit(23)),
    LOCAL_ATOMIC(6, Memory.OPCODE, Field.bit(0)),
    GLOBAL_ATOMIC(6, Memory.OPCODE, Field.bit(0)),
    LOAD_UNIFORM(6, Memory.DESCRIPTOR_OPCODE, Field.bits(20, 22).continuedIn(Field.bits(49, 51))),
    UPLOAD_UNIFORM(6, Memory.DESCRIPTOR_OPCODE, Field.bits(20, 22).continuedIn(Field.bits(49, 51))),
    DESCRIPTOR_ACCESS(6, Memory.DESCRIPTOR_OPCODE, Field.bits(20, 23)),
    DESCRIPTOR_QUERY(6, Memory.DESCRIPTOR_OPCODE, Field.bits(20, 23)),
    IDENTIFIER(6, Memory.DESCRIPTOR_OPCODE, Field.bits(20, 23)),
    BARRIER(7, Memory.BARRIER_OPCODE, Field.bit(49));

    private static final List<SourceSlot> MOVE_SOURCES = List.of(Move.SOURCE);
    private static final List<SourceSlot> UNARY_SOURCES = List.of(Alu.FIRST);
    private static final List<SourceSlot> BINARY_SOURCES = List.of(Alu.FIRST, Alu.SECOND);

    private final int category;
    private final Field opcode;
    private final @Nullable Field variant;

    Format(int category, Field opcode) {
        this(category, opcode, null);
    }

    Format(int category, Field opcode, @Nullable Field variant) {
        this.category = category;
        this.opcode = opcode;
        this.variant = variant;
    }

    public int category() {
        return category;
    }

    /** The sources of a move or an arithmetic instruction; none for any other. */
    public List<SourceSlot> sources() {
        return switch (this) {
            case MOVE -> MOVE_SOURCES;
            case UNARY, SPECIAL -> UNARY_SOURCES;
            case BINARY, COMPARE, INPUT -> BINARY_SOURCES;
            case FULL_TERNARY, HALF_TERNARY -> Alu.TERNARY;
            case COMBINE -> Alu.COMBINE;
            default -> List.of();
        };
    }

    /** Whether (nopN) can follow it, kept in the (r) bits of its first two sources when it does not repeat. */
    public boolean carriesNops() {
        return category == 2 || category == 3;
    }

    /** The count of a format that {@link #carriesNops}. */
    public Field nops() {
        return Alu.FIRST
                .repeat()
                .continuedIn(
                        category == 2 ? Alu.SECOND.repeat() : Alu.TERNARY.get(1).repeat());
    }

    /** The bits that tell an opcode of this format from all others. */
    long mask() {
        long primary = opcode == Memory.DESCRIPTOR_OPCODE ? Memory.OPCODE.mask() : 0;
        return Common.CATEGORY.mask() | primary | opcode.mask() | (variant == null ? 0 : variant.mask());
    }

    long bits(int number, int variantBits) {
        return Common.CATEGORY.place(category)
                | opcode.place(number)
                | (variant == null ? 0 : variant.place(variantBits));
    }
}
