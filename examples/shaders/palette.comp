#version 450
// Replaces each pixel's palette index by its grey level. The table is small, so a 24-bit multiply can address it.
layout(local_size_x = 64) in;

struct Colour {
    uint red, green, blue;
};

layout(set = 0, binding = 0) readonly buffer Palette { Colour colours[256]; };
layout(set = 0, binding = 1) buffer Pixels { uint pixels[]; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    Colour colour = colours[pixels[i]];
    pixels[i] = ((colour.red & 255u) * 77u + (colour.green & 255u) * 150u + (colour.blue & 255u) * 29u) >> 8;
}
