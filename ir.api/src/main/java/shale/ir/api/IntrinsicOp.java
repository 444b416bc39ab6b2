package shale.ir.api;

import static shale.ir.api.Attribute.ACCESS;
import static shale.ir.api.Attribute.ALIGN_MUL;
import static shale.ir.api.Attribute.ALIGN_OFFSET;
import static shale.ir.api.Attribute.ATOMIC;
import static shale.ir.api.Attribute.COMPONENT;
import static shale.ir.api.Attribute.INTERPOLATION;
import static shale.ir.api.Attribute.LOCATION;
import static shale.ir.api.Attribute.OPERATION;
import static shale.ir.api.Effect.NONE;
import static shale.ir.api.Effect.QUAD;
import static shale.ir.api.Effect.READS;
import static shale.ir.api.Effect.SUBGROUP;
import static shale.ir.api.Effect.WRITES;
import static shale.ir.api.Role.ADDRESS;
import static shale.ir.api.Role.CONDITION;
import static shale.ir.api.Role.COORDINATE;
import static shale.ir.api.Role.DATA;
import static shale.ir.api.Role.DEREF;
import static shale.ir.api.Role.EXPECTED;
import static shale.ir.api.Role.INDEX;
import static shale.ir.api.Role.LOD;
import static shale.ir.api.Role.OFFSET;
import static shale.ir.api.Role.REFERENCE;
import static shale.ir.api.Role.SAMPLER;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What an {@link Intrinsic} can do: everything that is more than a function of its operands' bits. */
public enum IntrinsicOp {
    /** One component of a built-in input. */
    LOAD_BUILT_IN(yields(NONE).with(Attribute.BUILT_IN, COMPONENT)),
    /** One descriptor of the intrinsic's variable. Like a deref, it never passes through a phi or an operation. */
    RESOURCE(yields(NONE, INDEX).with(Attribute.NON_UNIFORM)),

    /** Reads a vector or scalar. */
    LOAD_DEREF(yields(READS, DEREF).with(ACCESS)),
    /** Writes the masked components of a vector, or a scalar. The data is as wide as the deref's type. */
    STORE_DEREF(does(DEREF, DATA).with(ACCESS, Attribute.WRITE_MASK)),
    ATOMIC_DEREF(yields(WRITES, DEREF, DATA).maybe(EXPECTED).with(ACCESS, ATOMIC)),
    /** The length of the unsized array that ends a storage buffer. */
    ARRAY_LENGTH(yields(NONE, DEREF)),
    /** A fragment input at an offset, at a sample or, given neither, at the centroid. */
    INTERPOLATE_DEREF(yields(QUAD, DEREF).maybe(OFFSET, Role.SAMPLE)),

    /** One 32-bit component of a vertex attribute or a fragment input. */
    LOAD_INPUT(yields(NONE).with(LOCATION, COMPONENT, INTERPOLATION, Attribute.SAMPLING)),
    /** One 32-bit component of a fragment input, at an offset or at a sample. */
    INTERPOLATE_INPUT(yields(QUAD).maybe(OFFSET, Role.SAMPLE).with(LOCATION, COMPONENT, INTERPOLATION)),
    /** One 32-bit component of a varying or a colour. */
    STORE_OUTPUT(does(DATA).with(LOCATION, COMPONENT, Attribute.BLEND_INDEX)),
    /** One component of a built-in output. */
    STORE_BUILT_IN(does(DATA).with(Attribute.BUILT_IN, COMPONENT)),

    /** Reads a uniform or a storage buffer. Here and below, components are adjacent and never booleans. */
    LOAD_BUFFER(yields(READS, Role.RESOURCE, ADDRESS).in(Space.STORAGE_BUFFER)),
    STORE_BUFFER(does(Role.RESOURCE, ADDRESS, DATA).in(Space.STORAGE_BUFFER)),
    ATOMIC_BUFFER(atomic(Role.RESOURCE, ADDRESS, DATA).in(Space.STORAGE_BUFFER)),
    /** The bound size in bytes. */
    BUFFER_SIZE(yields(NONE, Role.RESOURCE)),
    LOAD_PUSH_CONSTANT(yields(NONE, ADDRESS).in(Space.PUSH_CONSTANT)),
    /** Reads {@link Shader#constantData}. */
    LOAD_CONSTANT(yields(NONE, ADDRESS).in(Space.CONSTANT)),
    LOAD_SHARED(yields(READS, ADDRESS).in(Space.SHARED)),
    STORE_SHARED(does(ADDRESS, DATA).in(Space.SHARED)),
    ATOMIC_SHARED(atomic(ADDRESS, DATA).in(Space.SHARED)),
    LOAD_SCRATCH(yields(READS, ADDRESS).in(Space.LOCAL)),
    STORE_SCRATCH(does(ADDRESS, DATA).in(Space.LOCAL)),
    LOAD_GLOBAL(yields(READS, ADDRESS).in(Space.GLOBAL)),
    STORE_GLOBAL(does(ADDRESS, DATA).in(Space.GLOBAL)),
    ATOMIC_GLOBAL(atomic(ADDRESS, DATA).in(Space.GLOBAL)),

    /**
     * Four filtered components, or one if there is a reference. Without a level or gradients it takes derivatives, which
     * only a fragment shader can.
     */
    SAMPLE(yields(QUAD, Role.RESOURCE, SAMPLER, COORDINATE)
            .maybe(REFERENCE, Role.BIAS, LOD, Role.GRADIENT_X, Role.GRADIENT_Y, OFFSET)),
    /** One component, or the comparison's result, of each of the four texels that filtering level 0 would use. */
    GATHER(yields(NONE, Role.RESOURCE, SAMPLER, COORDINATE)
            .maybe(REFERENCE, OFFSET)
            .with(COMPONENT)),
    /** The level that sampling would use, and the level of detail before clamping. The coordinate has no layer. */
    QUERY_LOD(yields(QUAD, Role.RESOURCE, SAMPLER, COORDINATE)),
    /** Four components of one texel of a sampled image or a subpass input. Any offset is in the coordinate. */
    FETCH(yields(NONE, Role.RESOURCE, COORDINATE).maybe(LOD, Role.SAMPLE)),
    /** Four components of one texel of a storage image. */
    IMAGE_LOAD(yields(READS, Role.RESOURCE, COORDINATE).maybe(Role.SAMPLE).with(ACCESS)),
    IMAGE_STORE(does(Role.RESOURCE, COORDINATE, DATA).maybe(Role.SAMPLE).with(ACCESS)),
    IMAGE_ATOMIC(atomic(Role.RESOURCE, COORDINATE, DATA).maybe(Role.SAMPLE).with(ACCESS)),
    /** What {@code textureSize} and {@code imageSize} give. */
    IMAGE_SIZE(yields(NONE, Role.RESOURCE).maybe(LOD)),
    IMAGE_LEVELS(yields(NONE, Role.RESOURCE)),
    IMAGE_SAMPLES(yields(NONE, Role.RESOURCE)),

    DERIVATIVE_X(yields(QUAD, DATA).with(Attribute.FINE)),
    DERIVATIVE_Y(yields(QUAD, DATA).with(Attribute.FINE)),
    /** Ends the invocation if the condition holds. It is no jump: what follows stays valid IR. */
    TERMINATE(does(CONDITION)),
    /** Makes the invocation a helper if the condition holds: it runs on, and writes nothing. */
    DEMOTE(does(CONDITION)),
    IS_HELPER(yields(READS)),
    BARRIER(does().with(Attribute.EXECUTION_SCOPE, Attribute.MEMORY_SCOPE, Attribute.SPACES)),
    /** A 64-bit counter that never goes back. */
    CLOCK(yields(WRITES)),

    /** True in the lowest active lane. */
    ELECT(yields(SUBGROUP)),
    VOTE_ANY(yields(SUBGROUP, CONDITION)),
    VOTE_ALL(yields(SUBGROUP, CONDITION)),
    /** Four 32-bit words with a bit for each active lane in which the condition holds. */
    BALLOT(yields(SUBGROUP, CONDITION)),
    /** The data of the lowest active lane. */
    READ_FIRST(yields(SUBGROUP, DATA)),
    /** The data of a lane whose index all active lanes agree on. */
    READ_LANE(yields(SUBGROUP, INDEX, DATA)),
    /** The data of a lane that each lane chooses. */
    SHUFFLE(yields(SUBGROUP, INDEX, DATA)),
    /** The data of one lane of the quad. */
    QUAD_BROADCAST(yields(SUBGROUP, INDEX, DATA)),
    QUAD_SWAP(yields(SUBGROUP, DATA).with(Attribute.LANE_MASK)),
    REDUCE(yields(SUBGROUP, DATA).with(OPERATION, Attribute.CLUSTER)),
    INCLUSIVE_SCAN(yields(SUBGROUP, DATA).with(OPERATION)),
    EXCLUSIVE_SCAN(yields(SUBGROUP, DATA).with(OPERATION));

    private record Form(
            boolean result,
            Effect effect,
            int required,
            int optional,
            int attributes,
            @Nullable Space space) {
        Form maybe(Role... roles) {
            return new Form(result, effect, required, optional | mask(roles), attributes, space);
        }

        Form with(Attribute... added) {
            int all = attributes;
            for (Attribute attribute : added) {
                all |= attribute.bit();
            }
            return new Form(result, effect, required, optional, all, space);
        }

        Form in(Space memory) {
            return new Form(result, effect, required, optional, attributes, memory)
                    .with(ACCESS, ALIGN_MUL, ALIGN_OFFSET, Attribute.EXTENT);
        }
    }

    private final String mnemonic = name().toLowerCase(Locale.ROOT);
    private final Form form;

    IntrinsicOp(Form form) {
        this.form = form;
    }

    private static Form yields(Effect effect, Role... roles) {
        return new Form(true, effect, mask(roles), 0, 0, null);
    }

    private static Form does(Role... roles) {
        return new Form(false, WRITES, mask(roles), 0, 0, null);
    }

    private static Form atomic(Role... roles) {
        return yields(WRITES, roles).maybe(EXPECTED).with(ATOMIC);
    }

    private static int mask(Role... roles) {
        int mask = 0;
        for (Role role : roles) {
            mask |= role.bit();
        }
        return mask;
    }

    public String mnemonic() {
        return mnemonic;
    }

    public boolean hasResult() {
        return form.result();
    }

    public boolean requires(Role role) {
        return (form.required() & role.bit()) != 0;
    }

    public boolean allows(Role role) {
        return ((form.required() | form.optional()) & role.bit()) != 0;
    }

    public boolean has(Attribute attribute) {
        return (form.attributes() & attribute.bit()) != 0;
    }

    Effect effect() {
        return form.effect();
    }

    @Nullable
    Space space() {
        return form.space();
    }

    int attributeCount() {
        return Integer.bitCount(form.attributes());
    }

    int slot(Attribute attribute) {
        if (!has(attribute)) {
            throw new IllegalArgumentException(mnemonic + " has no attribute " + attribute);
        }
        return Integer.bitCount(form.attributes() & (attribute.bit() - 1));
    }
}
