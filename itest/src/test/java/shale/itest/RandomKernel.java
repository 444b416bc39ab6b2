package shale.itest;

import java.util.Random;

/**
 * Writes compute shaders that strain a backend's control flow and register allocation: nested uniform and divergent
 * constructs with every kind of exit, around many live scalars, vectors and booleans. Every result is defined.
 */
final class RandomKernel {
    static final int INPUT_WORDS = 256;
    static final int INVOCATIONS = 96;

    private static final int VARIABLES = 14;
    private static final int UNIFORMS = 8;
    private static final int BOOLEANS = 4;
    private static final int MAX_DEPTH = 4;
    private static final String[] OPERATORS = {"+", "-", "^", "*", "|"};

    /** Each variable and uniform, the booleans, a vector and a 64-bit integer. */
    static final int OUTPUT_WORDS = INVOCATIONS * (VARIABLES + UNIFORMS + BOOLEANS + 6);

    private final Random random;
    private final StringBuilder text = new StringBuilder();
    private int loops;

    private RandomKernel(long seed) {
        random = new Random(seed * 0x9e3779b97f4a7c15L);
    }

    static String of(long seed) {
        RandomKernel kernel = new RandomKernel(seed);
        kernel.write();
        return kernel.text.toString();
    }

    private void write() {
        line("#version 450\n#extension GL_ARB_gpu_shader_int64 : require");
        line("layout(local_size_x = %d) in;", INVOCATIONS);
        line("layout(binding = 0) readonly buffer In { uint words[]; };");
        line("layout(binding = 1) buffer Out { uint results[]; };");
        line("void main() {\nuint lane = gl_LocalInvocationID.x;");
        for (int i = 0; i < VARIABLES; i++) {
            line("uint v%d = words[lane + %du];", i, 7 * i);
        }
        for (int i = 0; i < UNIFORMS; i++) {
            line("uint u%d = words[%d];", i, 200 + i);
        }
        for (int i = 0; i < BOOLEANS; i++) {
            line("bool b%d = (%s & 4u) == 0u;", i, i == 0 ? "u0" : "v" + i);
        }
        line("uvec4 quad = uvec4(v0, u0, 3u, v1);\nuint64_t wide = uint64_t(v2);");
        for (int i = 0; i < 3; i++) {
            statements(0, false);
        }
        int slot = 0;
        for (int i = 0; i < VARIABLES + UNIFORMS; i++) {
            save(slot++, i < VARIABLES ? "v" + i : "u" + (i - VARIABLES));
        }
        for (int i = 0; i < BOOLEANS; i++) {
            save(slot++, "uint(b" + i + ")");
        }
        for (String last : new String[] {"quad.x", "quad.y", "quad.z", "quad.w", "uint(wide)", "uint(wide >> 32)"}) {
            save(slot++, last);
        }
        line("}");
    }

    private void save(int slot, String value) {
        line("results[lane + %du] += %s;", slot * INVOCATIONS, value);
    }

    private void statements(int depth, boolean inLoop) {
        for (int count = random.nextInt(5); count > 0; count--) {
            switch (random.nextInt(depth < MAX_DEPTH ? 14 : 9)) {
                case 0, 1 -> line("%s = %s;", variable(), expression(false));
                case 2 -> line("%s = %s;", uniform(), expression(true));
                case 3 -> line("b%d = %s;", random.nextInt(BOOLEANS), condition());
                case 4 -> line("{ uint t = v0; v0 = v%1$d; v%1$d = v2; v2 = t; }", 3 + random.nextInt(4));
                case 5 -> line("quad = quad.wxzy + uvec4(%s, 1u, %s, 0u);", variable(), uniform());
                case 6 -> line("wide = wide * 3ul + uint64_t(%s);", variable());
                case 7 -> save(random.nextInt(VARIABLES), expression(false));
                case 8 -> line("%s ^= words[%s & 255u];", variable(), random.nextBoolean() ? variable() : uniform());
                case 9, 10 -> loop(depth);
                default -> branch(depth, inLoop);
            }
        }
    }

    private void branch(int depth, boolean inLoop) {
        line("if (%s) {", condition());
        arm(depth, inLoop);
        if (random.nextBoolean()) {
            line("} else {");
            arm(depth, inLoop);
        }
        line("}");
    }

    private void arm(int depth, boolean inLoop) {
        statements(depth + 1, inLoop);
        int exit = random.nextInt(24);
        if (exit == 0 && depth > 0) {
            line("return;");
        } else if (inLoop && exit < 12) {
            line(exit < 9 ? "break;" : "continue;");
        }
    }

    private void loop(int depth) {
        String bound = random.nextBoolean() ? variable() : uniform();
        line("for (uint i%1$d = 0u; i%1$d <= (%2$s & 3u); i%1$d++) {", loops++, bound);
        statements(depth + 1, true);
        branch(depth + 1, true);
        line("}");
    }

    private String condition() {
        String test = "(" + (random.nextInt(3) == 0 ? uniform() : variable()) + " & 6u) > 2u";
        String flag = "b" + random.nextInt(BOOLEANS);
        return switch (random.nextInt(6)) {
            case 0 -> flag;
            case 1 -> "!" + flag + " && " + test;
            case 2 -> flag + " != (" + test + ")";
            default -> test;
        };
    }

    private String expression(boolean uniform) {
        String left = uniform || random.nextInt(4) == 0 ? uniform() : variable();
        String right = random.nextInt(4) == 0 ? random.nextInt(5000) + "u" : uniform ? uniform() : variable();
        return random.nextInt(8) == 0 ? right : left + " " + OPERATORS[random.nextInt(OPERATORS.length)] + " " + right;
    }

    private String variable() {
        return "v" + random.nextInt(VARIABLES);
    }

    private String uniform() {
        return "u" + random.nextInt(UNIFORMS);
    }

    private void line(String format, Object... arguments) {
        text.append(format.formatted(arguments)).append('\n');
    }
}
