#version 460
// Copies, aliases, side effects and their order.
#extension GL_GOOGLE_include_directive : require
#include "results.glsl"

struct S {
    int a[3];
    vec2 v;
    bool b;
    mat2 m;
};
int g = 1;
int bump() {
    return ++g;
}

void swap(inout int a, inout int b) {
    int t = a;
    a = b;
    b = t;
}

void both(out int a, out int b) {
    a = 1;
    b = 2;
}

int modify(int p) {
    p += 5;
    return p;
}

int alias(inout int p) {
    p = 7;
    return g;
}

int[3] make(int k) {
    return int[3](k, k + 1, k * 2);
}

S build(int k) {
    S s;
    s.a = make(k);
    s.v = vec2(k);
    s.b = k > 1;
    s.m = mat2(k, 1, 2, 3);
    return s;
}

int readAfter(int p) {
    g = 100;
    return p;
}

int arr(int p[3]) {
    p[id % 3] = 9;
    return p[0] + p[1] + p[2];
}

int garr[3];
int viaGlobal(int p[3]) {
    garr[0] = 55;
    return p[0];
}

void main() {
    int a[4] = {0, 1, 2, 3};
    int i = id & 1;
    a[i++] += 10;
    put(a[0]);
    put(a[1]);
    put(i);
    swap(a[i], a[i + 1]);
    put(a[1]);
    put(a[2]);
    put(a[3]);
    put(modify(i));
    put(i);
    put(alias(g));
    put(g);
    put(readAfter(g));
    put(g);
    int old = g;
    g = 3;
    put(old);
    put(id > 1 && bump() > 0);
    put(g);
    put(id > 2 || bump() > 0);
    put(g);
    put(id == 1 ? bump() : g--);
    put(g);
    put(make(id)[id % 3]);
    put(build(id).a[(id + 1) % 3]);
    put(build(id) == build(2));
    put(build(id) != build(2));
    put(build(id).m[id & 1][id >> 1]);
    vec4 v = vec4(1, 2, 3, 4);
    v.zx = v.xz;
    put(v);
    v.wzy.yx += vec2(id, 7);
    put(v);
    v.wzy[id % 3] = 20.0;
    put(v);
    v[id]++;
    put(v);
    mat3x2 m = mat3x2(1, 2, 3, 4, 5, id);
    m[id % 3][id & 1] *= 3.0;
    m[id % 3].yx = m[0];
    put(vec4(m));
    put(vec4(mat4(m)[2]));
    put(vec4(m * vec3(1, 2, 3), (vec2(1, 2) * m).yz));
    mat2 q = mat2(1, 2, 3, id);
    q *= q;
    put(vec4(q));
    vec2 w = vec2(1, 2);
    w *= q;
    put(w.xyxy);
    q++;
    put(vec4(q - 2.0));
    int c[3] = make(id);
    int d[3] = c;
    c[1] = 77;
    put(d[1]);
    put(arr(c));
    put(c[0]);
    garr = make(4);
    put(viaGlobal(garr));
    S s = build(id), t = s;
    s.a[id % 3] = -1;
    s = id > 1 ? t : s;
    put(s.a[0] + s.a[1] + s.a[2]);
    int x, y;
    x = y = id + 1;
    x <<= y;
    x %= 5;
    put(x);
    put((x = 3, x + 1));
    c = int[3](c[2], c[0], c[1]);
    put(c[0]);
    put(c[1]);
    put(c[2]);
    s = S(t.a, s.v.yx + 1.0, !s.b, s.m * s.m);
    put(s.b);
    put(vec4(s.m));
    int n[2][3] = {{1, 2, 3}, {4, 5, 6}};
    n[id & 1] = n[1 - (id & 1)];
    n[0][id % 3]--;
    put(n[0][0] + n[0][1] * 10 + n[1][2] * 100);
    put(n.length() + n[0].length() + m.length() + v.length());
}
