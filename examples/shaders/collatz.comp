#version 450
// Replaces each number by the steps that it takes to reach 1. Lanes leave the loop at different times.
layout(local_size_x = 64) in;
layout(constant_id = 0) const uint LIMIT = 1000u;

layout(set = 0, binding = 0) buffer Numbers { uint numbers[]; };

void main() {
    uint n = numbers[gl_GlobalInvocationID.x];
    uint steps = 0u;
    while (n > 1u && steps < LIMIT) {
        n = n % 2u == 0u ? n / 2u : 3u * n + 1u;
        steps++;
    }
    numbers[gl_GlobalInvocationID.x] = steps;
}
