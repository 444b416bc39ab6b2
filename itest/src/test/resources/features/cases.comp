// Each line after "main" is the body of one compute shader.
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_EXT_shader_subgroup_extended_types_int8 : require
#extension GL_EXT_shader_subgroup_extended_types_int16 : require
#extension GL_EXT_shader_subgroup_extended_types_int64 : require
#extension GL_EXT_shader_subgroup_extended_types_float16 : require
layout(local_size_x = 10, local_size_y = 5, local_size_z = 3) in;
layout(binding = 0) buffer Data { vec4 f[150]; ivec4 n[150]; dvec2 d[150]; f16vec4 h[150]; u8vec4 b[150]; i16vec2 s[150]; uint words[]; };
layout(push_constant) uniform Push { vec4 scales[20]; int count; };
shared vec4 tile[150];
shared uint8_t bytes[150];
shared int64_t longs[150];
shared int cells[150];
#define I int(gl_LocalInvocationIndex)
#define LANE gl_SubgroupInvocationID
#define X (I * 37 % 101 - 50)
main
n[I] = ivec4(gl_LocalInvocationID + gl_NumWorkGroups * 16u, gl_SubgroupID * 1000u + gl_NumSubgroups * 100u + LANE);
f[I] = scales[I % 20] * scales[count] + words.length();
tile[I] = f[I]; bytes[I] = b[I].y; barrier(); f[I] = tile[149 - I].wzyx; b[I].xz = u8vec2(bytes[(I + 67) % 150], b[I].w);
cells[I] = X; barrier(); n[I] = ivec4(atomicMin(cells[I], 3), atomicCompSwap(cells[I], 3, 9), atomicExchange(cells[I], I), atomicXor(cells[I], 5)); barrier(); n[I].x += cells[149 - I];
longs[I] = int64_t(X) << 33; barrier(); atomicAdd(longs[I % 3], int64_t(I) << 30); barrier(); atomicMax(longs[I], 5l); atomicCompSwap(longs[I], 5l, -7l); n[I].xy = unpack32(longs[I]) % 1000;
atomicAdd(words[0], uint(I)); atomicMax(words[1], uint(X)); atomicOr(words[2 + I % 3], 1u << I % 9); atomicAdd(words[9], 2u);
if (X % 3 != 0) n[I] = ivec4(subgroupAdd(X), subgroupInclusiveMin(X), subgroupExclusiveAdd(X), subgroupExclusiveMax(X % 9) % 1000);
if (X % 4 != 0) f[I] = vec4(subgroupMax(f[I].x), subgroupInclusiveAdd(f[I].y), subgroupExclusiveMul(f[I].z + 0.5), subgroupClusteredAdd(f[I].w, 8u));
if (X > -30) n[I] = ivec4(subgroupClusteredMin(X, 2u), subgroupClusteredXor(X, 4u), subgroupClusteredOr(X & 85, 16u), subgroupClusteredMax(X, 32u));
if (X < 30) { d[I] = vec2(subgroupInclusiveAdd(d[I].x), subgroupMin(d[I].y)); n[I].xy = unpack32(subgroupExclusiveAdd(int64_t(X) << 29)) % 1000; }
if (X < 30) { h[I].x = subgroupMax(h[I].y); b[I] = u8vec4(subgroupAdd(b[I].x), subgroupInclusiveMin(b[I].y), 0, 1); s[I] = i16vec2(subgroupMin(s[I].x), subgroupExclusiveMax(s[I].y)); }
if (X % 5 != 0) n[I] = ivec4(subgroupAll(X > -48), subgroupAny(X == 7), subgroupAllEqual(I / 64), subgroupElect()) + 2 * ivec4(subgroupXor(X > 0), subgroupInclusiveAnd(X < 40), subgroupExclusiveOr(X == 3), subgroupClusteredAnd(X < 20, 4u));
if (X % 5 != 0) { uvec4 m = subgroupBallot(X > 0); n[I] = ivec4(subgroupBallotBitCount(m), subgroupBallotExclusiveBitCount(m), subgroupBallotFindMSB(m), subgroupInverseBallot(m)); }
n[I] = ivec4(gl_SubgroupLtMask.xy ^ gl_SubgroupEqMask.yx, gl_SubgroupGeMask.xy) % 997;
n[I] = ivec4(subgroupShuffle(X, LANE * 7u % 22u), subgroupShuffleXor(X, 1u), subgroupBroadcast(X, 5u), subgroupBroadcastFirst(X)); d[I].x = subgroupShuffle(d[I].y, LANE / 3u);
int up = subgroupShuffleUp(X, 3u); int down = subgroupShuffleDown(X, 2u); bool flag = subgroupShuffle(X > 0, LANE / 4u); n[I] = ivec4(LANE >= 3u ? up : 0, LANE < 20u ? down : 0, flag, 1);
int sum = 0; for (int i = 0; i < I % 7; i++) { sum += subgroupAdd(i + X); if (sum > 200) break; } n[I].x = sum;
vec4 local[40]; for (int i = 0; i < 40; i++) local[i] = f[I] * float(i); local[I % 40].y = 5.0; f[I] = local[(I * 3) % 40] + local[count];
int16_t local[70]; for (int i = 0; i < 70; i++) local[i] = s[I].x + int16_t(i); local[I % 70] = 5s; s[I] = i16vec2(local[(I * 3) % 70], local[count]);
const int table[] = int[](3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8); n[I].xy = ivec2(table[I % 12], table[count]);
h[I] = fma(h[I], h[I].wzyx, -abs(h[I].yxwz)) * 0.5hf; s[I] = (s[I] >> 3s) * s[I].yx + 7s; b[I] = b[I].yzwx + (b[I] >> 2);
d[I] = dvec2(sqrt(d[I].x) / d[I].y, mod(d[I].x * 40.0, d[I].y) + inversesqrt(d[I].y) + floor(d[I].x * 9.0));
