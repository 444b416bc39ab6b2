#version 460
// Aggregates copied between layouts and spaces.
#extension GL_GOOGLE_include_directive : require
#include "results.glsl"

struct In {
    vec3 p;
    float w;
    bool flag;
    mat2x3 m;
    uint8_t k[3];
};
layout(binding = 1, std140) buffer A {
    float f[3];
    layout(row_major) mat3x2 r;
    In s[2];
    bvec2 bb;
} a;
layout(binding = 2, scalar) buffer B {
    int16_t h;
    vec3 v[2];
    layout(row_major) In t;
    In rest[];
} b;
shared In sh[4];
shared int total;
void fill(out In o, float k) {
    o = In(vec3(k, 1, 2), k * 2.0, k > 1.0, mat2x3(k, 1, 2, 3, 4, 5), uint8_t[3](uint8_t(k), uint8_t(2), uint8_t(3)));
}

void twice(inout vec3 v) {
    v *= 2.0;
}

void main() {
    fill(sh[id], float(id));
    if (id == 0) total = 0;
    barrier();
    if (id == 3) {
        a.s[1] = sh[2];
        b.t = a.s[1];
        b.rest[id - 2] = b.t;
        a.r = transpose(b.t.m);
        a.r[id - 2][1] += 7.0;
        a.r[id - 1].yx = vec2(8, 9);
        a.f = float[3](1, 2, 3);
        a.bb = bvec2(true, false);
        twice(b.t.m[id - 2]);
        twice(b.v[1].zyx);
        b.v[0].xz = vec2(5, 6);
        b.h--;
        b.t.m[0][id - 1] = 40.0;
        a.s[0].p[id - 2] = 4.0;
    }
    atomicAdd(total, id + 1);
    memoryBarrier();
    barrier();
    put(total);
    put(vec4(b.t.m[id & 1], a.r[id % 3][id & 1]));
    put(b.rest[1].flag);
    put(b.rest.length());
    put(a.bb[id & 1]);
    put(vec4(a.r * b.v[0], a.f[id % 3], b.h));
    put(int(b.rest[1].k[id % 3]));
    In copy = sh[3 - id];
    barrier();
    sh[id].w = -1.0;
    barrier();
    put(copy.w);
    int ramp[200];
    for (int i = 0; i < ramp.length(); i++) ramp[i] = i * id;
    put(ramp[uint8_t(150 + id)]);
    int before = words[id * 128];
    words[id * 128] = 99;
    put(before);
}
