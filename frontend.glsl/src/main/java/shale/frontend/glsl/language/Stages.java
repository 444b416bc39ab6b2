package shale.frontend.glsl.language;

import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Stage;

/** Finds a shader's stage from a file name or from the word in {@code #pragma shader_stage}. */
public final class Stages {
    private static final Map<String, Stage> SUPPORTED = Map.of(
            "vert",
            Stage.VERTEX,
            "vsh",
            Stage.VERTEX,
            "vs",
            Stage.VERTEX,
            "vertex",
            Stage.VERTEX,
            "frag",
            Stage.FRAGMENT,
            "fsh",
            Stage.FRAGMENT,
            "fs",
            Stage.FRAGMENT,
            "fragment",
            Stage.FRAGMENT,
            "comp",
            Stage.COMPUTE,
            "compute",
            Stage.COMPUTE);

    private Stages() {}

    /** The extension that may name the stage: the last one, or the one before {@code .glsl}. */
    public static String extension(String fileName) {
        String name = fileName.toLowerCase(Locale.ROOT);
        String stem = name.endsWith(".glsl") ? name.substring(0, name.lastIndexOf('.')) : name;
        int dot = stem.lastIndexOf('.');
        return dot < 0 ? "" : stem.substring(dot + 1);
    }

    /** Whether a word names any GLSL stage, supported or not. */
    public static boolean isStage(String word) {
        return SUPPORTED.containsKey(word) || unsupported(word) != null;
    }

    /** The stage that a word names, or null. A stage that Shale lacks ends the compile. */
    public static @Nullable Stage named(String word, Log log, long position) {
        String unsupported = unsupported(word);
        if (unsupported != null) {
            throw log.fatal(
                    position, unsupported + " shaders are not supported; only vertex, fragment and compute are");
        }
        return SUPPORTED.get(word);
    }

    private static @Nullable String unsupported(String word) {
        return switch (word) {
            case "geom", "gsh", "gs", "geometry" -> "geometry";
            case "tesc", "tese", "tesscontrol", "tesseval" -> "tessellation";
            case "mesh", "task" -> word;
            case "rgen", "rint", "rahit", "rchit", "rmiss", "rcall" -> "ray tracing";
            case "raygen", "intersect", "anyhit", "closest", "miss", "callable" -> "ray tracing";
            default -> null;
        };
    }

    /** The stage as messages call it. */
    public static String describe(Stage stage) {
        return switch (stage) {
            case VERTEX -> "vertex shader";
            case FRAGMENT -> "fragment shader";
            case COMPUTE -> "compute shader";
        };
    }
}
