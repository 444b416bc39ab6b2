// Each invocation appends its results to a row of its own. Floats are kept in sixteenths.
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 4) in;
layout(binding = 0) buffer Out { int words[]; };
int cursor = 0;
int id = int(gl_LocalInvocationID.x);
void put(int v) { words[id * 128 + cursor++] = v; }
void put(float v) { put(int(round(v * 16.0))); }
void put(bool v) { put(v ? 1 : 0); }
void put(uint v) { put(int(v)); }
void put(vec4 v) { for (int i = 0; i < 4; i++) put(v[i]); }
