package shale.launcher.piglit;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import shale.ir.api.Stage;
import shale.ir.api.service.Source;
import shale.ir.api.source.CompileException;
import shale.ir.api.source.Location;
import shale.launcher.run.InputException;

/** A {@code .shader_test} file: the sources of one OpenGL program, and a script that draws with it. */
public final class ShaderTest {
    private static final Pattern VERSION = Pattern.compile("#\\s*version\\s");
    private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

    private static final String PASSTHROUGH = """
            #if __VERSION__ >= 130
            in vec4 piglit_vertex;
            #else
            attribute vec4 piglit_vertex;
            #endif
            void main() { gl_Position = piglit_vertex; }
            """;

    /** The lines under one heading, which is on line {@code line}. */
    private record Section(String heading, int line, List<String> body) {}

    private final String name;
    private final List<Section> sections = new ArrayList<>();

    private ShaderTest(String name) {
        this.name = name;
    }

    /** Returns whether a file of this name is a shader test. */
    public static boolean isShaderTest(String fileName) {
        return fileName.toLowerCase(Locale.ROOT).endsWith(".shader_test");
    }

    /** Splits a file into its sections. */
    public static ShaderTest parse(String name, byte[] content) {
        ShaderTest test = new ShaderTest(name);
        // Latin-1 maps bytes to characters and back, so that the frontend gets the shaders' bytes as they are.
        String text = new String(content, StandardCharsets.ISO_8859_1);
        List<String> lines = text.substring(text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0)
                .lines()
                .toList();
        List<String> body = new ArrayList<>();
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index);
            if (line.startsWith("[") && !line.startsWith("[[") && line.contains("]")) {
                body = new ArrayList<>();
                test.sections.add(new Section(line.substring(1, line.indexOf(']')), index + 1, body));
            } else {
                body.add(line);
            }
        }
        return test;
    }

    /**
     * Returns the program's sources, whose lines are numbered as in the file.
     *
     * @throws CompileException if there are none, or one is of a stage that is not supported
     */
    public List<Source> sources() {
        try {
            return sources(requirements().version());
        } catch (TestStop stop) {
            throw new CompileException(
                    new Location(name, 1, 1, ""), stop.outcome().reason());
        } catch (InputException e) {
            throw new CompileException(new Location(name, 1, 1, ""), "in [require], " + e.getMessage());
        }
    }

    List<Source> sources(String version) {
        List<Source> sources = new ArrayList<>();
        for (Section section : sections) {
            String text = String.join("\n", section.body()) + "\n";
            switch (section.heading()) {
                case "vertex shader" -> sources.add(source(section, version, text, Stage.VERTEX));
                case "fragment shader" -> sources.add(source(section, version, text, Stage.FRAGMENT));
                case "compute shader" -> sources.add(source(section, version, text, Stage.COMPUTE));
                case "vertex shader passthrough" -> sources.add(source(section, version, PASSTHROUGH, Stage.VERTEX));
                case "require", "vertex data", "test" -> {}
                default ->
                    throw TestStop.skip("[" + section.heading() + "] is not supported")
                            .at(section.line());
            }
        }
        if (sources.isEmpty()) {
            throw TestStop.fail("there is no [vertex shader], [fragment shader] or [compute shader] section");
        }
        return sources;
    }

    private Source source(Section section, String version, String text, Stage stage) {
        String directive = VERSION.matcher(text).find() ? "" : "#version " + version;
        String padded = directive + "\n".repeat(section.line()) + text;
        return new Source(name, padded.getBytes(StandardCharsets.ISO_8859_1), stage);
    }

    Requirements requirements() {
        return Requirements.parse(lines("require"));
    }

    /** Returns the lines under a heading that are not blank or comments. */
    List<Words> lines(String heading) {
        List<Words> lines = new ArrayList<>();
        for (Section section : sections) {
            for (int i = 0;
                    section.heading().equals(heading) && i < section.body().size();
                    i++) {
                Words words = new Words(section.line() + 1 + i, section.body().get(i));
                if (words.hasNext()) {
                    lines.add(words);
                }
            }
        }
        return lines;
    }
}
