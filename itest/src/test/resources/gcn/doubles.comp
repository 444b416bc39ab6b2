#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer In { int words[]; };
layout(binding = 1) buffer Out { double results[]; };

uint slot = gl_LocalInvocationID.x;

void put(double value) {
    results[slot] = value;
    slot += 64;
}

// Every result is exact, or is correctly rounded in the interpreter and by both refinements.
void main() {
    uint id = gl_LocalInvocationID.x;
    precise double a = double(words[id]) * 1.0000001e-5lf;
    precise double b = double(uint(words[id + 64])) + 0.3lf;
    precise double fused = fma(a, b, 0.1lf);
    precise double sum = a + b;
    int exponent;
    put(fused);
    put(sum);
    put(a / b);
    put(sqrt(b));
    put(double(float(inversesqrt(b))));
    put(floor(a));
    put(ceil(-a));
    put(trunc(a));
    put(roundEven(a));
    put(fract(abs(a)));
    put(sign(a) * min(a, b));
    put(frexp(a, exponent));
    put(ldexp(b, exponent));
    put(a < double(float(a)) ? double(int(a)) : packDouble2x32(unpackDouble2x32(b).yy));
}
