package shale.launcher.command;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shale.ir.api.Shader;
import shale.ir.api.Stage;
import shale.launcher.io.FileFailure;
import shale.launcher.io.UserPath;

/** Sorts files into programs by their names. */
final class Programs {
    /** The last part of a name that gives a stage, with any suffix after it: {@code sky.frag}, {@code sky.frag.glsl}. */
    private static final Pattern STAGE = Pattern.compile(
            "(.*)\\.(?:(vert|vsh|vs)|(frag|fsh|fs)|(comp))(\\.\\w+)?", Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    private static final List<String> OTHER_SHADERS = List.of(".shader_test", ".spv", ".ir", ".irb");

    private Programs() {}

    /** The shaders that the paths name, with each folder replaced by the shaders in it and below it. */
    static List<UserPath> expand(List<UserPath> paths) {
        List<UserPath> files = new ArrayList<>();
        for (UserPath path : paths) {
            List<UserPath> found = path.isFolder() ? path.files(Programs::isShader) : List.of(path);
            if (found.isEmpty()) {
                throw new FileFailure("there are no shaders in " + path);
            }
            files.addAll(found);
        }
        return files;
    }

    private static boolean isShader(String fileName) {
        String name = fileName.toLowerCase(Locale.ROOT);
        Matcher matcher = STAGE.matcher(name);
        return matcher.matches() && (matcher.group(5) == null || name.endsWith(".glsl"))
                || OTHER_SHADERS.stream().anyMatch(name::endsWith);
    }

    /** {@code NAME.vert} and {@code NAME.frag} in one folder are a program. Every other file is one by itself. */
    static List<List<UserPath>> byName(List<UserPath> files) {
        Map<String, List<UserPath>> programs = new LinkedHashMap<>();
        Set<Path> seen = new HashSet<>();
        for (UserPath file : files) {
            Path path = file.path().normalize();
            if (seen.add(path)) {
                Matcher matcher = STAGE.matcher(path.toString());
                boolean graphics = matcher.matches() && matcher.group(4) == null;
                String name = graphics ? matcher.group(1) + "/" + matcher.group(5) : path.toString();
                programs.computeIfAbsent(name, key -> new ArrayList<>()).add(file);
            }
        }
        return List.copyOf(programs.values());
    }

    /** Two files that may be a vertex and a fragment stage are a program, whatever their names. More go by name. */
    static List<List<UserPath>> together(List<UserPath> files) {
        if (files.size() == 1 || files.size() == 2 && mayBePair(files.get(0), files.get(1))) {
            return List.of(files);
        }
        return byName(files);
    }

    private static boolean mayBePair(UserPath first, UserPath second) {
        Optional<Stage> stage = stageOf(first);
        return standsWithOthers(first)
                && standsWithOthers(second)
                && (stage.isEmpty() || !stage.equals(stageOf(second)));
    }

    private static boolean standsWithOthers(UserPath file) {
        return !stageOf(file).equals(Optional.of(Stage.COMPUTE)) && !file.name().endsWith(".shader_test");
    }

    private static Optional<Stage> stageOf(UserPath file) {
        Matcher matcher = STAGE.matcher(file.fileName());
        if (!matcher.matches()) {
            return Optional.empty();
        }
        return Optional.of(
                matcher.group(2) != null ? Stage.VERTEX : matcher.group(3) != null ? Stage.FRAGMENT : Stage.COMPUTE);
    }

    /** The file that a stage of a program came from. */
    static UserPath fileOf(Shader shader, List<UserPath> program) {
        String known = shader.sources().size() == 0 ? "" : shader.sources().name(0);
        for (UserPath file : program) {
            if (stageOf(file).equals(Optional.of(shader.stage()))) {
                return file;
            }
        }
        return program.stream()
                .filter(file -> file.name().equals(known))
                .findFirst()
                .orElse(program.get(0));
    }
}
