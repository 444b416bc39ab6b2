// Each line after "main" is the body of one fragment shader.
#version 460
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_KHR_shader_subgroup_quad : require
layout(location = 0) in vec4 p;
layout(location = 1) noperspective in vec2 straight;
layout(location = 2) flat in ivec2 whole;
layout(location = 3) centroid in float inside;
layout(location = 4) sample in float each;
layout(location = 0) out vec4 c;
layout(binding = 0) uniform sampler1D line;
layout(binding = 1) uniform sampler1DArray lines;
layout(binding = 2) uniform sampler2D plane;
layout(binding = 3) uniform sampler2DArray planes;
layout(binding = 4) uniform sampler3D volume;
layout(binding = 5) uniform samplerCube cube;
layout(binding = 6) uniform samplerCubeArray cubes;
layout(binding = 7) uniform sampler1DShadow lineShadow;
layout(binding = 8) uniform sampler2DShadow shadow;
layout(binding = 9) uniform sampler2DArrayShadow shadows;
layout(binding = 10) uniform samplerCubeShadow cubeShadow;
layout(binding = 11) uniform samplerCubeArrayShadow cubeShadows;
layout(binding = 12) uniform sampler2DMS samples;
layout(binding = 13) uniform sampler2DMSArray sampleLayers;
layout(binding = 14) uniform samplerBuffer texels;
layout(binding = 15) uniform isampler2D integers;
layout(set = 1, binding = 0) uniform sampler2D many[4];
layout(set = 1, binding = 1) uniform texture2D bare[3];
layout(set = 1, binding = 2) uniform sampler filters[2];
layout(set = 2, binding = 0, rgba32f) uniform image2D picture;
layout(set = 2, binding = 1, rgba32f) uniform image1DArray rows;
layout(set = 2, binding = 2, rgba32f) uniform imageCubeArray faces;
layout(set = 2, binding = 3, rgba32f) uniform image3D block;
layout(set = 2, binding = 4, rgba32f) uniform imageBuffer row;
layout(set = 2, binding = 5, r32i) uniform iimage2D counts;
layout(set = 2, binding = 6, r32ui) uniform uimageBuffer tallies;
layout(set = 2, binding = 7, rgba32f) uniform image2DMS coverage;
layout(set = 3, binding = 0) buffer Log { uint total; vec4 seen[64]; } logs[2];
#define AT ivec2(gl_FragCoord.xy)
#define INDEX (AT.y * 8 + AT.x)
#define DIRECTION (vec3(gl_FragCoord.xy - vec2(3.3, 4.4), 5.0 * p.z - 3.1))
main
c = vec4(straight, inside, each);
c = vec4(whole, gl_FrontFacing, gl_SampleMaskIn[0]);
c = gl_FragCoord;
c = vec4(gl_SamplePosition, gl_SampleID, gl_HelperInvocation) + p;
c = vec4(interpolateAtOffset(straight, vec2(0.25, -0.375)), interpolateAtCentroid(p.x), interpolateAtSample(p.y, 0));
c = interpolateAtOffset(p, vec2(-0.125, 0.25));
c = vec4(dFdxFine(p.x * p.y), dFdyFine(p.x * p.y), dFdxCoarse(p.x * p.y), dFdyCoarse(p.x * p.y)) * 50.0;
c = subgroupQuadSwapDiagonal(p) + subgroupQuadBroadcast(p, 2);
if (INDEX % 3 == 0) discard; c = p;
if (INDEX % 3 == 0) demote; c = texture(plane, p.xy * 4.0) + dFdx(p) * 9.0;
if (INDEX % 3 == 0) demote; c = p + dFdxFine(float(helperInvocationEXT())); atomicAdd(logs[0].total, 1u);
for (int i = 0; i < 5; i++) { if (INDEX % 7 == i) discard; logs[0].seen[INDEX] += p; } c = p;
if (whole.x > 0) discard; c = p; logs[0].total = 9u;
logs[0].seen[INDEX] = p; c = texture(plane, p.xy * 3.0); logs[1].seen[INDEX] = c; c += texture(plane, c.xy);
c = p; for (int i = 0; i < whole.x + 1; i++) { c = texture(plane, p.xy * 2.0 + c.xy * 0.01); atomicAdd(logs[0].total, 1u); }
gl_SampleMask[0] = INDEX % 2; gl_FragDepth = p.x; c = p;
c = texture(line, p.x * 4.0) + texture(lines, p.xz * 3.0);
c = texture(plane, p.xy * 3.0, 0.5) + texture(planes, p.xyz * 3.0);
c = texture(volume, p.xyz * 2.0) + textureProj(plane, p);
c = texture(cube, DIRECTION);
c = texture(cubes, vec4(DIRECTION, p.x * 9.0 - 2.0));
c = textureLod(cubes, vec4(DIRECTION, p.y * 5.0), p.x * 2.0) + textureLod(line, p.y, 1.5);
c = textureLod(plane, p.xy, 0.0) + textureLodOffset(volume, p.xyz, 1.0, ivec3(1, -2, 3));
c = textureOffset(planes, p.xyz * 3.0, ivec2(-8, 7), 0.25) + textureOffset(lines, p.xy, -3);
c = textureGrad(plane, p.xy, p.zw * 0.2, p.yx * 0.1) + textureGrad(lines, p.xy, p.z * 0.3, 0.01);
c = textureGradOffset(volume, p.xyz, p.zyx * 0.2, p.yxz * 0.1, ivec3(2)) + textureGrad(planes, p.xyz, p.zw * 0.2, p.xx * 0.1);
c = textureGrad(cube, DIRECTION, p.xyz, p.wzx * 0.5);
c = vec4(texture(lineShadow, p.xyz), texture(shadow, p.xyz, 1.0), texture(shadows, p.xywz), textureProj(shadow, p));
c = vec4(texture(cubeShadow, vec4(DIRECTION, p.x)), texture(cubeShadows, vec4(DIRECTION, 2.0), p.y), textureLodOffset(shadow, p.xyz, 1.0, ivec2(1)), textureGradOffset(shadows, p.xywz, p.xy * 0.2, p.zz * 0.1, ivec2(3)));
c = textureGather(plane, p.xy, 2) + textureGatherOffset(planes, p.xyz, AT - 4, 1);
c = textureGather(cubes, vec4(DIRECTION, 1.0)) + textureGather(shadow, p.xy, p.z);
c = textureGatherOffsets(plane, p.xy, ivec2[](ivec2(0), ivec2(-3, 1), ivec2(5, 2), ivec2(1, -7)), 3);
c = vec4(textureGather(integers, p.xy) + texture(integers, p.yx));
c = texelFetch(line, AT.x, 1) + texelFetch(lines, AT % 4, 0) + texelFetchOffset(plane, AT / 2, 1, ivec2(1, 2));
c = texelFetch(volume, ivec3(AT, 1), whole.x % 2) + texelFetch(planes, ivec3(AT, 3), 0) + texelFetch(texels, AT.x);
c = texelFetch(samples, AT, INDEX % 4) + texelFetch(sampleLayers, ivec3(AT, 2), 3);
c = vec4(textureSize(line, AT.x % 3), textureSize(lines, 1), textureSize(texels));
c = vec4(textureSize(planes, 1) + textureSize(volume, AT.y % 3) * 20, textureQueryLevels(cube));
c = vec4(textureSize(cubes, 1) + textureSize(sampleLayers) * 20, textureSamples(samples));
c = vec4(textureQueryLod(planes, p.xy * 5.0), textureQueryLod(cube, DIRECTION));
c = vec4(textureQueryLod(line, p.x * 5.0), textureQueryLod(volume, p.xyz * 40.0));
c = texture(many[whole.x], p.xy * 3.0) + textureLod(many[nonuniformEXT(INDEX % 4)], p.xy, 1.0);
c = texture(many[nonuniformEXT(AT.x / 2)], p.xy * 3.0);
c = textureLod(nonuniformEXT(sampler2D(bare[INDEX % 3], filters[INDEX % 2])), p.xy, 0.5);
c = logs[nonuniformEXT(INDEX % 2)].seen[INDEX]; logs[nonuniformEXT(INDEX % 2)].seen[INDEX] = p;
c = imageLoad(picture, AT); imageStore(picture, AT, p); imageStore(rows, ivec2(INDEX % 16, INDEX / 16), c);
c = imageLoad(faces, ivec3(AT, INDEX % 24)); imageStore(faces, ivec3(AT + 8, 13), p); imageStore(block, ivec3(AT, 3), c);
c = imageLoad(row, 15) + imageLoad(coverage, AT, 2); if (AT.y == 0) imageStore(row, AT.x, p); imageStore(coverage, AT, 1, p);
c = vec4(imageSize(faces) + imageSize(block) * 20, imageSize(row) + imageSamples(coverage) * 20) + imageSize(rows).xyxy;
c = vec4(imageAtomicAdd(counts, AT, 5), imageAtomicMin(counts, AT, -INDEX), imageAtomicCompSwap(counts, AT, -INDEX, 7), imageAtomicExchange(counts, AT + 8, INDEX));
imageAtomicAdd(tallies, AT.x, uint(INDEX)); imageAtomicMax(tallies, 8, uint(INDEX)); imageAtomicCompSwap(tallies, 9 + AT.x % 4, 1u, 40u); c = p;
