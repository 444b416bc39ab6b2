#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_shader_subgroup_extended_types_int8 : require
#extension GL_EXT_shader_subgroup_extended_types_int16 : require
#extension GL_EXT_shader_subgroup_extended_types_int64 : require
#extension GL_EXT_shader_subgroup_extended_types_float16 : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_vote : require
// Parameters
layout(local_size_x = SIZE) in;
layout(binding = 0) readonly buffer In { int words[]; };
layout(binding = 1) buffer Out { int results[]; };

uint slot = gl_LocalInvocationID.x;

void put(T value) {
    int64_t whole = int64_t(value);
    results[slot] = int(whole) ^ int(whole >> 32);
    slot += SIZE;
}

void combine(T x, T unit) {
    put(subgroupAdd(x));
    put(subgroupMul(unit));
    put(subgroupMin(x));
    put(subgroupInclusiveMax(x));
    put(subgroupInclusiveAdd(x));
    put(subgroupExclusiveAdd(x));
    put(subgroupExclusiveMul(unit));
    put(subgroupClusteredAdd(x, 1));
    put(subgroupClusteredAdd(x, 4));
    put(subgroupClusteredMax(x, 16));
    put(subgroupClusteredAdd(x, 32));
#if INTEGER
    put(subgroupExclusiveMin(x));
    put(subgroupXor(x));
    put(subgroupInclusiveAnd(x));
    put(subgroupClusteredOr(x, 8));
#endif
    put(subgroupBroadcastFirst(x));
    put(T(subgroupInclusiveXor(x > T(3))));
    put(T(subgroupAnd(x != T(5))));
    put(T(subgroupElect()));
    put(T(subgroupAny(x == T(7))));
    put(T(subgroupAllEqual(x)));
    put(T(subgroupBallotBitCount(subgroupBallot(x > T(2)))));
}

void main() {
    int word = words[gl_LocalInvocationID.x];
#if INTEGER
    T x = T(int64_t(word) * 0x10001);
#else
    T x = T(word >> 28);
#endif
    T unit = T((word & 2) - 1);
    combine(x, unit);
    put(subgroupShuffle(x, word & 31));
    put(subgroupBroadcast(x, 3));
    put(subgroupQuadBroadcast(x, 2));
    put(subgroupQuadSwapDiagonal(x));
    put(T(subgroupShuffleXor(x > T(1), 1)));
    put(T(gl_SubgroupID + gl_NumSubgroups));
    if ((word & 16) != 0) {
        combine(x, unit);
    } else {
        put(subgroupAdd(T(words[0] & 7)));
        put(x);
    }
}
