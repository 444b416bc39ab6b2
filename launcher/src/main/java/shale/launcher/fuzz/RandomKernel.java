package shale.launcher.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Writes a random compute shader whose result is fully defined: between barriers, each invocation touches only its own part of memory, all
 * indices are in range, and loops end. Bindings 0 and 1 may name the same buffer; binding 2 is a uniform block.
 */
public final class RandomKernel {
    private static final int INVOCATIONS = 8;
    static final int BUFFER_BYTES = INVOCATIONS * 128;
    static final int UNIFORM_BYTES = 80;

    /** Where the uniform block holds the address of the buffer. */
    static final int ADDRESS_OFFSET = 72;

    /** Enough values alive at once to spill. */
    private static final int MAX_LIVE = 300;

    private static final String DECLARATIONS = """
            #version 450
            #extension GL_EXT_shader_explicit_arithmetic_types : require
            #extension GL_EXT_buffer_reference : require
            layout(local_size_x = 8) in;
            struct Cell { uvec4 v; uint w[8]; uint16_t h[4]; uint8_t b[8]; uint64_t d[2]; uvec3 t; uint s; uint r[8]; };
            layout(std430, binding = 0) buffer Cells { Cell cells[]; };
            layout(std430, binding = 1) buffer Words { uint words[]; };
            layout(buffer_reference, buffer_reference_align = 16) buffer View { uint x[]; };
            layout(std140, binding = 2) uniform Settings { uvec4 u[4]; uint k; View view; };
            struct Pair { uint x; uvec2 y[2]; };
            shared uint tile[8][4];
            const uint TABLE[4] = uint[](3u, 1u, 0x80000000u, 77u);
            uint id, g0, g1, small[4], large[64];
            uvec4 q;
            Pair pairs[2];
            """;

    private static final String START = """
            id = gl_LocalInvocationID.x; g0 = words[32u * id]; g1 = k; q = cells[id].v;
            small = uint[](1u, id, k, 4u);
            pairs = Pair[](Pair(g0, uvec2[](q.xy, q.wz)), Pair(2u, uvec2[](uvec2(3u), q.yy)));
            for (uint i = 0u; i < 4u; i++) { tile[id][i] = i + g0; }
            """;

    private static final String FINISH = """
            cells[id].r[0] ^= g0; cells[id].r[1] ^= g1; cells[id].r[2] ^= q.x + 3u * q.y + 5u * q.z + 7u * q.w;
            cells[id].r[3] ^= small[0] + 3u * small[1] + 5u * small[2] + 7u * small[3];
            cells[id].r[4] ^= pairs[0].x + 3u * pairs[1].x + 5u * pairs[0].y[1].x + 7u * pairs[1].y[0].y;
            cells[id].r[5] ^= tile[id][0] + 3u * tile[id][1] + 5u * tile[id][2] + 7u * tile[id][3];
            """;

    /** Things that can be assigned. A # stands for an index below the number that follows it. */
    private static final List<String> PLACES = List.of(
            "g0",
            "g1",
            "q[#4]",
            "small[#4]",
            "pairs[#2].x",
            "pairs[#2].y[#2][#2]",
            "tile[id][#4]",
            "cells[id].w[#8]",
            "cells[id].v[#4]",
            "cells[id].t[#2]",
            "cells[id].s",
            "words[32u * id + #16]",
            "view.x[32u * id + #16]");

    private static final List<String> EXPRESSIONS = List.of(
            "($ + $)",
            "($ - $)",
            "($ * $)",
            "($ ^ $)",
            "($ & $)",
            "($ | $)",
            "($ >> #32)",
            "($ << #32)",
            "min($, $)",
            "($ / ($ | 1u))",
            "($ % 7u)",
            "(? ? $ : $)",
            "uint(?)",
            "uint(max(int($), int($)))",
            "(q.zwxy + u[#4] * $).y");

    /** Every integer width, and floats of every size on numbers so small that no step rounds. */
    private static final List<String> SIZED_EXPRESSIONS = List.of(
            "uint(uint8_t($) * uint8_t($) + uint8_t($))",
            "uint(int8_t($) >> #8)",
            "uint(min(int8_t($), int8_t($)))",
            "uint(int16_t($) * int16_t($) - int16_t($))",
            "uint(uint16_t($) / uint16_t($ | 1u))",
            "uint(uint16_t($) >> #16)",
            "uint((uint64_t($) * uint64_t($) + uint64_t($)) >> #64)",
            "uint((int64_t(int($)) << #32) / int64_t($ | 1u))",
            "uint(int($) / int(#64 + 1u))",
            "uint(abs(int($) >> 1))",
            "uint(bitCount($) + findMSB($) + findLSB($))",
            "bitfieldExtract($, int(#16), int(#16))",
            "uint(bitfieldExtract(int($), int(#16), int(#16)))",
            "bitfieldInsert($, $, int(#16), int(#16))",
            "bitfieldReverse($)",
            "uint(clamp(int($), -5, 900))",
            "uint(float(#1024) * float(#1024) + float(#1024))",
            "uint(int(floor(float(#256) * 0.25 - float(#64))))",
            "uint(abs(min(float(#64) - 9.0, -float(#64))))",
            "uint(fract(float(#256) * 0.125) * 8.0)",
            "uint(dot(vec3(q.xyz & 255u), vec3(#16, 2u, #16)))",
            "uint(clamp(float(#8) * 0.25 - 0.5, 0.0, 1.0) * 4.0)",
            "uint(float16_t(#32) * float16_t(#32) + float16_t(#8))",
            "uint(trunc((double($) + double($)) * 0.25lf))");

    private static final List<String> READS = List.of(
            "id",
            "k",
            "u[#4][#4]",
            "TABLE[#4]",
            "uint(cells[id].h[#4])",
            "uint(cells[id].b[#8])",
            "uint(cells[id].d[#2] >> 13)");

    private static final List<String> CONDITIONS = List.of(
            "($ < $)",
            "(int($) >= int($))",
            "(#2 == 0u)",
            "(#4 != 1u)",
            "(? && ?)",
            "(? || ?)",
            "!?",
            "(id < 3u)",
            "(k > 9u)",
            "any(lessThan(q.xy, uvec2($)))",
            "(float(#16) < float(#16))",
            "(? != ?)",
            "(int16_t($) < int16_t($))");

    private static final List<String> STATEMENTS = List.of(
            "@ = $;",
            "@ = $;",
            "@ += $;",
            "@ ^= $;",
            "q.wx = q.xy + $;",
            "cells[id].v = q;",
            "q = cells[id].v.yzwx;",
            "cells[id].t.xz = q.yw;",
            "cells[id].h[#4] = uint16_t($);",
            "cells[id].b[#8] = uint8_t($);",
            "cells[id].d[#2] += uint64_t($) << 20;",
            "pairs[#2] = pairs[#2];",
            "g1 = atomicAdd(cells[id].s, $);",
            "cells[id].w[0] = $; cells[id].w[1] = $; cells[id].w[2] = $;",
            "cells[id].h[2] = uint16_t($); cells[id].h[3] = uint16_t($);");

    private final Random random;
    private final StringBuilder text = new StringBuilder(DECLARATIONS);
    private final List<String> variables = new ArrayList<>();
    private final List<String> counters = new ArrayList<>();
    private final boolean usesLargeArray;
    private int functions;
    private int names;

    private RandomKernel(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
        usesLargeArray = random.nextInt(4) == 0;
    }

    public static String of(long seed) {
        return new RandomKernel(seed).program();
    }

    /** Drops statements from the functions before {@code main} for as long as a program keeps a property. */
    static String shrink(String program, Predicate<String> keeps) {
        String rest = program.substring(program.indexOf("void main"));
        List<String> lines = program.substring(DECLARATIONS.length(), program.length() - rest.length())
                .lines()
                .toList();
        for (int first = lines.size() - 1; first >= 0; first--) {
            List<String> fewer = new ArrayList<>(lines);
            long open = 0;
            do {
                open += fewer.remove(first)
                        .chars()
                        .map(c -> c == '{' ? 1 : c == '}' ? -1 : 0)
                        .sum();
            } while (open > 0);
            if (open == 0 && keeps.test(DECLARATIONS + String.join("\n", fewer) + "\n" + rest)) {
                lines = fewer;
            }
        }
        return DECLARATIONS + String.join("\n", lines) + "\n" + rest;
    }

    private String program() {
        for (int count = random.nextInt(3); functions < count; functions++) {
            text.append("uint f").append(functions).append("(uint a, inout uint b) {\n");
            variables.addAll(List.of("a", "b"));
            statements(2, "return $;");
            line("return $; }");
            variables.clear();
        }
        text.append("void work() {\n");
        int live = random.nextInt(6) == 0 ? random.nextInt(MAX_LIVE) : 0;
        for (int i = 0; i < live; i++) {
            line("uint p" + i + " = $ * (g0 + " + i + "u);");
            variables.add("p" + i);
        }
        statements(3, "return;");
        variables.forEach(name -> line("g1 = g1 * 3u + " + name + ";"));
        variables.clear();
        text.append("}\nvoid main() {\n").append(START);
        line(usesLargeArray ? "for (uint i = 0u; i < 64u; i++) { large[i] = i * g0; }" : "");
        line("work();");
        line(random.nextBoolean() ? "barrier(); g0 += tile[#8][#4]; barrier(); @ = $;" : "");
        line(usesLargeArray ? "g1 += large[#64];" : "");
        return text.append(FINISH).append("}\n").toString();
    }

    private void statements(int depth, String exit) {
        int scope = variables.size();
        for (int count = 1 + random.nextInt(2 + depth * 2); count > 0; count--) {
            statement(depth, exit);
        }
        variables.subList(scope, variables.size()).clear();
    }

    private void statement(int depth, String exit) {
        switch (random.nextInt(depth == 0 ? 8 : 13)) {
            case 0 -> {
                String name = "v" + names++;
                line("uint " + name + " = $;");
                variables.add(name);
            }
            // An exit that most lanes took would leave the rest of the kernel untested.
            case 1 -> line("if (? && ?) { " + (random.nextBoolean() ? "@ = $; " : "") + jump(exit) + " }");
            case 2 ->
                line(
                        functions == 0
                                ? "@ = $;"
                                : "{ uint t = $; uint r = f" + random.nextInt(functions) + "($, t); @ = r + t; }");
            case 8, 9 -> branch(depth, exit);
            case 10, 11 -> loop(depth, exit);
            case 12 -> choice(depth, exit);
            default -> line(pick(STATEMENTS));
        }
    }

    private String jump(String exit) {
        return counters.isEmpty() ? exit : pick(List.of("break;", "break;", "continue;", exit));
    }

    private void branch(int depth, String exit) {
        line("if (?) {");
        statements(depth - 1, exit);
        if (random.nextBoolean()) {
            line("} else {");
            statements(depth - 1, exit);
        }
        line(random.nextInt(8) == 0 ? jump(exit) + " }" : "}");
    }

    private void loop(int depth, String exit) {
        String counter = "i" + names++;
        String bound = random.nextBoolean() ? random.nextInt(4) + "u" : counters.isEmpty() ? "#4" : pick(counters);
        boolean testsFirst = random.nextInt(4) > 0;
        String test = counter + " < " + bound + (random.nextInt(4) == 0 ? " && ?" : "");
        line(
                testsFirst
                        ? "for (uint " + counter + " = 0u; " + test + "; " + counter + "++) {"
                        : "{ uint " + counter + " = 0u; do {");
        counters.add(counter);
        statements(depth - 1, exit);
        counters.remove(counter);
        line(testsFirst ? "}" : "} while (++" + test + "); }");
    }

    private void choice(int depth, String exit) {
        line("switch (#4) {");
        for (String label : List.of("case 0u:", "default:", "case 2u:")) {
            line(label + " {");
            statements(0, exit);
            line(random.nextInt(depth + 1) == 0 ? "}" : "break; }");
        }
        line("}");
    }

    private void line(String pattern) {
        text.append(expand(pattern, 2)).append('\n');
    }

    /** Fills in a pattern: $ is a number, @ a place, and ? a condition, unless it directly follows one. */
    private String expand(String pattern, int depth) {
        return Pattern.compile("[$@]|#\\d+|(?<!\\? )\\?").matcher(pattern).replaceAll(hole -> switch (hole.group()
                .charAt(0)) {
            case '$' -> number(depth);
            case '@' -> place(depth);
            case '#' -> index(Integer.parseInt(hole.group().substring(1)), depth);
            default -> depth < 0 ? "(id > 4u)" : expand(pick(CONDITIONS), depth - 1);
        });
    }

    private String number(int depth) {
        return switch (random.nextInt(depth > 0 ? 9 : 5)) {
            case 0 -> (random.nextInt(4) == 0 ? random.nextInt() >>> 1 : random.nextInt(9)) + "u";
            case 1 -> counters.isEmpty() ? "g0" : pick(counters);
            case 2 -> expand(pick(READS), depth - 1);
            case 3, 4 -> place(depth);
            case 5 -> expand(pick(SIZED_EXPRESSIONS), depth - 1);
            default -> expand(pick(EXPRESSIONS), depth - 1);
        };
    }

    private String place(int depth) {
        if (!variables.isEmpty() && random.nextInt(3) == 0) {
            return pick(variables);
        }
        return expand(usesLargeArray && random.nextInt(6) == 0 ? "large[#64]" : pick(PLACES), depth - 1);
    }

    private String index(int limit, int depth) {
        if (depth < 0 || random.nextBoolean()) {
            return random.nextInt(limit) + "u";
        }
        return "(" + (!counters.isEmpty() && random.nextBoolean() ? pick(counters) : number(depth - 1)) + " & "
                + (limit - 1) + "u)";
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
