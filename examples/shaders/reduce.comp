#version 450
// Sums each workgroup's values in shared memory, and adds the result to a total.
#define GROUP 128u
layout(local_size_x = GROUP) in;

layout(set = 0, binding = 0) readonly buffer Values { uint values[]; };
layout(set = 0, binding = 1) buffer Total { uint total; };

shared uint partial[GROUP];

void main() {
    uint lane = gl_LocalInvocationIndex;
    partial[lane] = values[gl_GlobalInvocationID.x];
    for (uint stride = GROUP / 2u; stride > 0u; stride /= 2u) {
        barrier();
        if (lane < stride) {
            partial[lane] += partial[lane + stride];
        }
    }
    if (lane == 0u) {
        atomicAdd(total, partial[0]);
    }
}
