package shale.frontend.glsl;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import shale.ir.api.service.Environment;

/** Each row is a shader and the error that it gets, or {@code ok}. A {@code |} stands for a line break. */
class RulesTest {
    private static Stream<DynamicTest> rows(Environment environment, String table) {
        return table.lines()
                .map(row -> DynamicTest.dynamicTest(row, () -> {
                    String[] columns = row.split(" => ", -1);
                    String[] source = columns[0].split(" ", 2);
                    String text = "#version " + source[1].replace(" | ", "\n");
                    Request request = Request.of(
                                    "a." + source[0], text.contains("main") ? text : text + "\nvoid main() {}")
                            .in(environment);
                    if (columns[1].equals("ok")) {
                        assertEquals(1, request.translate().size());
                    } else {
                        request.error(columns[1]);
                    }
                }));
    }

    @TestFactory
    Stream<DynamicTest> versionsAndExtensions() {
        return rows(Environment.ANY, """
                frag 110 | float x = 1; => needs 'float', but this is 'int'
                frag 120 | float x = 1; => ok
                frag 120 | int x = 5 % 2; => needs GLSL 1.30
                frag 330 | double d; => 'double' needs GLSL 4.00 or extension GL_ARB_gpu_shader_fp64
                frag 330 | #extension GL_ARB_gpu_shader_fp64 : enable | double d = 1.0lf; => ok
                frag 330 | uint u = 1; => convert it with uint(...)
                frag 450 | int64_t i; => needs extension GL_EXT_shader_explicit_arithmetic_types_int64
                frag 330 | float f = fma(1., 2., 3.); => 'fma(float, float, float)' needs GLSL 4.00
                frag 120 | float sample, buffer, flat; => ok
                frag 450 | float class; => 'class' is a reserved word
                frag 300 es | float x; => 'float' has no default precision
                frag 300 es | precision mediump float; varying float x; => use 'in' or 'out'
                vert 100 | attribute vec4 p; void main() { gl_Position = p; } => ok
                vert 150 | void main() { gl_Position = gl_Vertex; } => without the compatibility profile
                vert 150 compatibility | void main() { gl_Position = ftransform(); } => ok
                vert 450 | void main() { dFdx(1.0); } => not allowed in a vertex shader
                vert 451 | int x; => there is no GLSL version 451
                comp 330 | int x; => a compute shader needs GLSL 4.30
                geom 450 | int x; => geometry shaders are not supported
                glsl 450 | int x; => cannot tell the shader's stage
                glsl 450 | #pragma shader_stage(compute) | shared int x; => ok""");
    }

    @TestFactory
    Stream<DynamicTest> bothEnvironmentsAtOnce() {
        return rows(Environment.ANY, """
                vert 450 | uniform float loose; void main() { gl_Position = vec4(gl_VertexID, gl_VertexIndex, loose, 0); } => ok
                frag 330 | uniform sampler2D sampler; void main() { texture2D(sampler, vec2(0)); } => ok
                frag 450 | uniform texture2D t; uniform sampler s; void main() { texture(sampler2D(t, s), vec2(0)); } => ok
                frag 450 | void f(in out int i) { switch (i++) { case 0: } } => ok
                frag 110 | float x = 1.0f; => ok
                frag 450 | #ifdef VULKAN | #endif => choose with --env""");
    }

    @TestFactory
    Stream<DynamicTest> vulkan() {
        return rows(Environment.VULKAN, """
                frag 450 | uniform float loose; => not allowed for Vulkan
                vert 450 | void main() { gl_VertexID; } => not allowed for Vulkan
                frag 450 | #if VULKAN != 100 | #error | #endif => ok
                frag 120 | int x; => Vulkan needs""");
    }

    @TestFactory
    Stream<DynamicTest> openGl() {
        return rows(Environment.OPENGL, """
                frag 450 | layout(push_constant) uniform P { int x; }; => needs Vulkan
                frag 450 | #ifdef VULKAN | #error | #endif => ok
                frag 450 | uniform B { layout(offset = 4) int x; }; => need a block that is std140 or std430""");
    }

    @TestFactory
    Stream<DynamicTest> expressionsAndStatements() {
        return rows(Environment.ANY, """
                frag 450 | vec3 v = vec3(1, 2); => needs 3 components, but gets 2
                frag 450 | vec2 v = vec2(1, 2, 3); => too many arguments
                frag 450 | vec2 v = mat2x3(1) * vec3(1); => cannot be applied to 'mat2x3' and 'vec3'
                frag 450 | vec2 v = vec3(1) * mat2x3(1); => ok
                frag 450 | int a[2]; int b = a[1 + 1]; => the index 2 is outside 'int[2]'
                frag 450 | int n; int a[n]; => must be a constant integer
                frag 450 | int x = 0x1ffffffff; => is not a valid 'int'
                frag 450 | void main() { vec2 v; v.xx = v; } => repeats a component
                frag 450 | in float i; void main() { i = 1.0; } => cannot write to the input 'i'
                frag 450 | void f(out int i) { i = 1; } void main() { f(1); } => a computed value
                frag 450 | void f(int a, float b) {} void f(float a, int b) {} void main() { f(1, 1); } => is ambiguous
                frag 110 | void main() { float x = main; } => 'main' is not declared
                frag 450 | void main() { break; } => only allowed in a loop or a switch
                frag 450 | void main() { switch (1) { case 1: case 2 - 1: break; } } => already has a case 1
                frag 450 | int f() {} => must return a value
                frag 450 | void f(); void main() { f(); } => called but never defined
                comp 450 | void main() { uint u; atomicAdd(u, 1u); } => only on buffer and shared variables""");
    }

    @TestFactory
    Stream<DynamicTest> declarations() {
        return rows(Environment.ANY, """
                frag 450 | in int i; => must be 'flat'
                frag 450 | flat smooth in float f; => cannot be combined with 'flat'
                frag 330 | in flat int i; => 'flat' after 'in' needs GLSL 4.20
                frag 450 | int x; float x; => already declared
                frag 450 | int gl_Mine; => are reserved
                frag 450 | sampler2D s; => must be a uniform or a parameter
                frag 450 | uniform image2D i; => an image needs a format
                frag 450 | layout(r32i) uniform image2D i; => does not suit
                frag 450 | buffer B { int a[]; int b; }; => only the last member
                frag 450 | uniform B { vec4 a; layout(offset = 8) float b; }; => lies within or before
                frag 450 | layout(location = 0) out vec4 a; layout(location = 0) out vec4 b; => cannot share location 0
                vert 450 | out gl_PerVertex { vec4 gl_Position; }; void main() { gl_PointSize = 1.; } => was left out
                vert 450 | layout(xfb_stride = 8, xfb_offset = 0) out vec4 v; => does not fit a stride of 8
                comp 450 | layout(local_size_x = 64, local_size_y = 64) in; => from 1 to 1024 invocations""");
    }
}
