package shale.launcher.piglit;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shale.launcher.io.FileFailure;
import shale.launcher.io.UserPath;

/** Finds the tests that files, folders and lists name. */
public final class TestFiles {
    /** Where distributions put the folder that holds {@code tests} and {@code generated_tests}. */
    private static final List<String> INSTALLATIONS = List.of(
            "/usr/lib/x86_64-linux-gnu/piglit",
            "/usr/lib/aarch64-linux-gnu/piglit",
            "/usr/lib64/piglit",
            "/usr/local/lib/piglit");

    private final Function<String, UserPath> paths;
    private final @Nullable UserPath root;

    /**
     * Creates a finder.
     *
     * @param paths resolves a path as the user would mean it
     * @param root where the paths in lists start, if the user has said
     */
    public TestFiles(Function<String, UserPath> paths, @Nullable UserPath root) {
        this.paths = paths;
        this.root = root;
    }

    /**
     * Returns the tests in order. An argument that starts with {@code @} is a list.
     *
     * @throws FileFailure if an argument names no test
     */
    public List<UserPath> find(List<String> arguments) {
        List<UserPath> tests = new ArrayList<>();
        for (String argument : arguments) {
            List<UserPath> found =
                    argument.startsWith("@") ? listed(paths.apply(argument.substring(1))) : at(paths.apply(argument));
            if (found.isEmpty()) {
                throw new FileFailure("there are no tests in " + argument);
            }
            tests.addAll(found);
        }
        return tests;
    }

    private List<UserPath> listed(UserPath list) {
        return list.readText()
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .flatMap(line -> at(resolve(line, list)).stream())
                .toList();
    }

    private UserPath resolve(String entry, UserPath list) {
        UserPath here = paths.apply(entry);
        Stream<UserPath> candidates = root != null
                ? Stream.of(root.child(entry))
                : Stream.concat(
                        Stream.of(here, list.sibling(entry)),
                        INSTALLATIONS.stream().map(folder -> paths.apply(folder).child(entry)));
        return candidates
                .filter(candidate -> Files.exists(candidate.path()))
                .findFirst()
                .map(found -> new UserPath(entry, found.path()))
                .orElseThrow(() -> new FileFailure(
                        list + " lists " + entry + ", which is not found; --root says where its paths start"));
    }

    private static List<UserPath> at(UserPath path) {
        if (!path.isFolder()) {
            return List.of(path);
        }
        return path.files(name -> ShaderTest.isShaderTest(name) || isShader(name)).stream()
                .filter(file -> ShaderTest.isShaderTest(file.name()) || CompileTest.isCompileTest(file.read()))
                .toList();
    }

    private static boolean isShader(String name) {
        return name.toLowerCase(Locale.ROOT).matches(".*\\.(vert|frag|comp|geom|tesc|tese)");
    }
}
