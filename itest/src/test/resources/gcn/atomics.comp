#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_atomic_float : require
layout(local_size_x = 128) in;
layout(binding = 0) readonly buffer In { int words[]; };
layout(binding = 1) buffer Out {
    int64_t wide[8];
    double precise_sum;
    float sums[4];
    int narrow[8];
    uint own[128];
    uint64_t ownWide[128];
    uint seen[];
};
shared int64_t sharedWide[2];
shared uint sharedOwn[128];
shared uint64_t sharedOwnWide[128];
shared float sharedSum;

// Results depend on no order: each atomic either commutes or has its place to itself.
void main() {
    uint id = gl_LocalInvocationID.x;
    int word = words[id];
    int64_t big = int64_t(word) * 12345;
    if (id == 0) {
        sharedWide[0] = 0;
        sharedWide[1] = 0;
        sharedSum = 0;
    }
    sharedOwn[id] = id;
    sharedOwnWide[id] = id;
    barrier();
    atomicAdd(wide[0], big);
    atomicMin(wide[1], big);
    atomicMax(wide[2], big);
    atomicXor(wide[3], big);
    atomicMin(narrow[0], word);
    atomicOr(narrow[1 + (word & 3)], 1 << (id & 31));
    atomicAdd(sums[word & 3], float(word >> 24));
    atomicAdd(precise_sum, double(word));
    atomicAdd(sharedWide[0], big);
    atomicMax(sharedWide[1], big);
    atomicAdd(sharedSum, float(word >> 24));
    uint sum = atomicExchange(own[id], uint(word));
    sum += atomicCompSwap(own[id], uint(word & ~1), 5u);
    sum += uint(atomicCompSwap(ownWide[id], uint64_t(word & 1), uint64_t(big)));
    sum += atomicCompSwap(sharedOwn[id], id ^ uint(word & 1), uint(word));
    atomicExchange(sharedOwnWide[id], uint64_t(big));
    sum += uint(atomicCompSwap(sharedOwnWide[id], uint64_t(big & ~2l), 9ul) >> 20);
    barrier();
    seen[id] = sum + sharedOwn[127 - id] + uint(sharedOwnWide[127 - id]) + uint(sharedWide[id & 1] >> 8) + uint(int(sharedSum));
}
