#version 450
layout(location = 0) in vec4 smoothed;
layout(location = 1) noperspective in vec2 linear;
layout(location = 2) flat in int index;
layout(location = 3) centroid in vec2 central;
in float gl_ClipDistance[2];
layout(location = 0) out vec4 colour;

void main() {
    colour = vec4(linear, central) + float(index) + gl_FragCoord.wzyx + gl_ClipDistance[0];
    if (int(gl_FragCoord.x) % 2 == 0) {
        colour += 8.0 * interpolateAtOffset(smoothed, vec2(0.25, -0.375));
        colour.xy += 8.0 * interpolateAtOffset(linear, vec2(-0.5, 0.125));
    }
    colour += interpolateAtCentroid(smoothed) + interpolateAtSample(smoothed, 0);
    colour += 16.0 * vec4(dFdxFine(linear.x * linear.y), dFdyFine(central.x), dFdxCoarse(central.y), dFdyCoarse(linear.y));
    colour.w += float(gl_FrontFacing) + gl_SamplePosition.x + float(gl_SampleID + gl_SampleMaskIn[0]);
}
