#version 460
// Every way into and out of a statement.
#extension GL_GOOGLE_include_directive : require
#include "results.glsl"

int find(int k) {
    for (int i = 0; i < 5; i++) {
        int j = 0;
        do {
            if (i * j == k) return i * 10 + j;
            if (j == 1) continue;
            if (j > i) break;
        } while (++j < 4);
    }
    return -1;
}

void early(out int r, int k) {
    r = 1;
    if (k == 0) return;
    r = 2;
    while (true) {
        if (k-- == 1) return;
        r *= 3;
    }
}

int sw(int k) {
    int r = 0;
    for (int i = 0; i < 4; i++) {
        switch (k + i) {
            case 0: r += 1;
            default: r += 10;
            case 2: int z = k;
            r += 100 + z;
            break;
            case 3: continue;
            case 4: {
                if (k == 1) break;
                return r;
            }
            case 5: z = 4;
            r += z;
        }
        r *= 2;
    }
    return r;
}

int count = 0;
bool next() {
    return count++ < id + 1;
}

void main() {
    put(find(id * 2));
    put(find(id + 6));
    int r;
    early(r, id);
    put(r);
    put(sw(id));
    put(sw(id - 2));
    while (bool more = next()) {
        put(more);
    }
    put(count);
    for (int i = 0, j = 5; i < j; i++, j--) {
        int fresh = i;
        if (i == id) continue;
        fresh += j;
        put(fresh);
    }
    int prev = 0, cur = 1;
    for (int i = 0; i < id + 3; i++) {
        int t = cur;
        cur += prev;
        prev = t;
    }
    put(prev);
    put(cur);
    switch (id) {
        case 1: switch (cur) {
            case 5: put(1);
            break;
            default: put(2);
        }
        case 2: put(3);
    }
    switch (id) {
    }
    switch (uint(id)) {
        default: put(8);
    }
    do {
        if (id == 1) break;
        put(9);
    } while (false);
    int k = 0;
    for (;;) {
        if (++k > id) break;
    }
    put(k);
    [[unroll]] for (int i = 0; i < 3; ++i) {
        int arr[2] = {i, id};
        arr[i & 1] += 1;
        put(arr[0] * arr[1]);
    }
    put((id > 0) ^^ (id > 2));
    for (float f = 0.0; f < 1.0; f += 0.25) put(f * id);
    for (uint u = 3u; u < 10u; u--) put(u);
}
