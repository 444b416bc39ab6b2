package shale.frontend.glsl.builtin;

import java.util.List;
import shale.frontend.glsl.language.Feature;

/** The functions that look at other lanes, apart from reductions and scans. */
public enum SubgroupFunction implements TabledFunction {
    ANY_INVOCATION_ARB("anyInvocationARB", Form.of("bool(bool)", Feature.GROUP_VOTE)),
    ALL_INVOCATIONS_ARB("allInvocationsARB", Form.of("bool(bool)", Feature.GROUP_VOTE)),
    ALL_INVOCATIONS_EQUAL_ARB("allInvocationsEqualARB", Form.of("bool(bool)", Feature.GROUP_VOTE)),
    ANY_INVOCATION("anyInvocation", Form.of("bool(bool)", Feature.GLSL_460)),
    ALL_INVOCATIONS("allInvocations", Form.of("bool(bool)", Feature.GLSL_460)),
    ALL_INVOCATIONS_EQUAL("allInvocationsEqual", Form.of("bool(bool)", Feature.GLSL_460)),
    ELECT("subgroupElect", Form.of("bool()", Feature.SUBGROUP_BASIC)),
    ALL("subgroupAll", Form.of("bool(bool)", Feature.SUBGROUP_VOTE)),
    ANY("subgroupAny", Form.of("bool(bool)", Feature.SUBGROUP_VOTE)),
    ALL_EQUAL("subgroupAllEqual", Form.of("bool(T)", Form.ANY, Feature.SUBGROUP_VOTE)),
    BROADCAST("subgroupBroadcast", Form.of("T(T,uint)", Form.ANY, Feature.SUBGROUP_BALLOT)),
    BROADCAST_FIRST("subgroupBroadcastFirst", Form.of("T(T)", Form.ANY, Feature.SUBGROUP_BALLOT)),
    BALLOT("subgroupBallot", Form.of("uvec4(bool)", Feature.SUBGROUP_BALLOT)),
    INVERSE_BALLOT("subgroupInverseBallot", Form.of("bool(uvec4)", Feature.SUBGROUP_BALLOT)),
    BALLOT_BIT_EXTRACT("subgroupBallotBitExtract", Form.of("bool(uvec4,uint)", Feature.SUBGROUP_BALLOT)),
    BALLOT_BIT_COUNT("subgroupBallotBitCount", Form.of("uint(uvec4)", Feature.SUBGROUP_BALLOT)),
    BALLOT_INCLUSIVE_BIT_COUNT("subgroupBallotInclusiveBitCount", Form.of("uint(uvec4)", Feature.SUBGROUP_BALLOT)),
    BALLOT_EXCLUSIVE_BIT_COUNT("subgroupBallotExclusiveBitCount", Form.of("uint(uvec4)", Feature.SUBGROUP_BALLOT)),
    BALLOT_FIND_LSB("subgroupBallotFindLSB", Form.of("uint(uvec4)", Feature.SUBGROUP_BALLOT)),
    BALLOT_FIND_MSB("subgroupBallotFindMSB", Form.of("uint(uvec4)", Feature.SUBGROUP_BALLOT)),
    SHUFFLE("subgroupShuffle", Form.of("T(T,uint)", Form.ANY, Feature.SUBGROUP_SHUFFLE)),
    SHUFFLE_XOR("subgroupShuffleXor", Form.of("T(T,uint)", Form.ANY, Feature.SUBGROUP_SHUFFLE)),
    SHUFFLE_UP("subgroupShuffleUp", Form.of("T(T,uint)", Form.ANY, Feature.SUBGROUP_RELATIVE)),
    SHUFFLE_DOWN("subgroupShuffleDown", Form.of("T(T,uint)", Form.ANY, Feature.SUBGROUP_RELATIVE)),
    QUAD_BROADCAST("subgroupQuadBroadcast", Form.of("T(T,uint)", Form.ANY, Feature.SUBGROUP_QUAD)),
    QUAD_SWAP_HORIZONTAL("subgroupQuadSwapHorizontal", Form.of("T(T)", Form.ANY, Feature.SUBGROUP_QUAD)),
    QUAD_SWAP_VERTICAL("subgroupQuadSwapVertical", Form.of("T(T)", Form.ANY, Feature.SUBGROUP_QUAD)),
    QUAD_SWAP_DIAGONAL("subgroupQuadSwapDiagonal", Form.of("T(T)", Form.ANY, Feature.SUBGROUP_QUAD));

    private final String spelling;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<Form> forms;

    SubgroupFunction(String spelling, Form... forms) {
        this.spelling = spelling;
        this.forms = List.of(forms);
    }

    @Override
    public List<Form> forms() {
        return forms;
    }

    @Override
    public String toString() {
        return spelling;
    }
}
