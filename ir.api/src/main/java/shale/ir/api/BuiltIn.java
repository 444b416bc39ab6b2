package shale.ir.api;

import shale.ir.api.type.BaseType;

/**
 * Values that the pipeline gives or takes. Inputs are read one component at a time by {@link IntrinsicOp#LOAD_BUILT_IN};
 * outputs are variables until they are lowered. Components have 32 bits, except in the two booleans.
 */
public enum BuiltIn implements Placement {
    POSITION(BaseType.FLOAT, 4),
    POINT_SIZE(BaseType.FLOAT, 1),
    CLIP_DISTANCE(BaseType.FLOAT, 8),
    CULL_DISTANCE(BaseType.FLOAT, 8),
    LAYER(BaseType.INT, 1),
    VIEWPORT_INDEX(BaseType.INT, 1),
    /** Includes the base vertex. */
    VERTEX_INDEX(BaseType.INT, 1),
    /** Includes the base instance. */
    INSTANCE_INDEX(BaseType.INT, 1),
    BASE_VERTEX(BaseType.INT, 1),
    BASE_INSTANCE(BaseType.INT, 1),
    DRAW_INDEX(BaseType.INT, 1),
    VIEW_INDEX(BaseType.INT, 1),
    FRAG_COORD(BaseType.FLOAT, 4),
    FRONT_FACING(BaseType.BOOL, 1),
    POINT_COORD(BaseType.FLOAT, 2),
    PRIMITIVE_ID(BaseType.INT, 1),
    SAMPLE_ID(BaseType.INT, 1),
    SAMPLE_POSITION(BaseType.FLOAT, 2),
    SAMPLE_MASK(BaseType.INT, 1),
    /** As the invocation began; {@link IntrinsicOp#IS_HELPER} also sees a later demotion. */
    HELPER_INVOCATION(BaseType.BOOL, 1),
    FRAG_DEPTH(BaseType.FLOAT, 1),
    FRAG_STENCIL(BaseType.INT, 1),
    /** Frontends compute the global id and the local index from this, the workgroup's id and its size. */
    LOCAL_INVOCATION_ID(BaseType.UINT, 3),
    WORKGROUP_ID(BaseType.UINT, 3),
    WORKGROUP_COUNT(BaseType.UINT, 3),
    /** Frontends compute the subgroup masks from this and the size. */
    SUBGROUP_INVOCATION(BaseType.UINT, 1),
    SUBGROUP_SIZE(BaseType.UINT, 1),
    SUBGROUP_ID(BaseType.UINT, 1),
    SUBGROUP_COUNT(BaseType.UINT, 1);

    private final BaseType base;
    private final int components;

    BuiltIn(BaseType base, int components) {
        this.base = base;
        this.components = components;
    }

    public BaseType base() {
        return base;
    }

    public boolean isOutputOf(Stage stage) {
        return switch (this) {
            case POSITION, POINT_SIZE, CLIP_DISTANCE, CULL_DISTANCE, LAYER, VIEWPORT_INDEX -> stage == Stage.VERTEX;
            case SAMPLE_MASK, FRAG_DEPTH, FRAG_STENCIL -> stage == Stage.FRAGMENT;
            default -> false;
        };
    }

    /** The most components or array elements that it has. */
    public int components() {
        return components;
    }
}
