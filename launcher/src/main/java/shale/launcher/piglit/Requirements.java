package shale.launcher.piglit;

import java.util.ArrayList;
import java.util.List;

/**
 * A test's {@code [require]} section. Lines about the API's version and limits are taken as met.
 *
 * @param version what follows {@code #version} in a shader that has no such line
 * @param extensions names that must be supported, or with a leading {@code !} must not be
 */
record Requirements(String version, List<String> extensions, int width, int height) {
    private static final int DEFAULT_SIDE = 250;

    static Requirements parse(List<Words> lines) {
        String version = "110";
        List<String> extensions = new ArrayList<>();
        int width = DEFAULT_SIDE;
        int height = DEFAULT_SIDE;
        for (Words line : lines) {
            if (line.accept("GLSL", "ES", ">=")) {
                int number = Math.round(line.number() * 100);
                version = number == 100 ? "100" : number + " es";
            } else if (line.accept("GLSL", ">=")) {
                version = Integer.toString(Math.round(line.number() * 100));
            } else if (line.accept("SIZE")) {
                width = line.side();
                height = line.side();
            } else if (line.toString().matches("!?GL_\\w+")) {
                extensions.add(line.word());
            }
        }
        return new Requirements(version, extensions, width, height);
    }
}
