#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer In { int words[]; };
layout(binding = 1) buffer Out { int results[]; };

const int TABLE[8] = int[](3, 1, 4, 1, 5, 9, 2, 6);

// Uniform values that the vector unit computes steer scalar branches, loops and loads, also under divergent control.
void main() {
    uint id = gl_LocalInvocationID.x;
    float limit = float(words[0] & 7) + 2.5;
    int sum = 0;
    bool flag = words[1] > 0;
    for (float f = 0.0; f < limit; f += 1.0) {
        int index = int(f * 2.0);
        sum += words[index] + TABLE[index & 7];
        flag = flag != (f > 2.0 && words[2] > words[3]);
        if (words[id] > sum) {
            if (limit > 5.0 || !flag) {
                results[id + 64] += words[index + 1];
                continue;
            }
            if ((words[id] & 4) != 0) {
                break;
            }
        }
        results[id + 128] ^= TABLE[words[id] & 7] + index;
    }
    results[id] = flag ? sum : -sum;
}
