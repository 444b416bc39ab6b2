#version 450
// Looks colours up in a small table. Its 12-byte entries are addressed with a 24-bit multiply.
layout(local_size_x = 64) in;

struct Colour {
    uint red, green, blue;
};

layout(set = 0, binding = 0) readonly buffer Palette { Colour colours[256]; };
layout(set = 0, binding = 1) buffer Pixels { uint pixels[]; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    Colour colour = colours[pixels[i] & 255u];
    pixels[i] = (colour.red * 77u + colour.green * 150u + colour.blue * 29u) >> 8;
}
