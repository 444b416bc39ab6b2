package shale.frontend.glsl.language;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Stage;
import shale.ir.api.service.Environment;

/** The language of one compilation unit: its version, profile, environment, stage and enabled extensions. */
public final class Dialect {
    private static final Set<Integer> DESKTOP_VERSIONS =
            Set.of(110, 120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450, 460);
    private static final Set<Integer> ES_VERSIONS = Set.of(100, 300, 310, 320);
    private static final int MAX_EXTENSIONS_NAMED = 2;

    private final Environment environment;
    private final Log log;
    private final Set<Extension> enabled = EnumSet.of(Extension.ARB_texture_rectangle);
    private int version = 110;
    private boolean es;
    private boolean compatibility;
    private @Nullable Stage stage;
    private boolean allInvariant;

    public Dialect(Environment environment, Log log) {
        this.environment = environment;
        this.log = log;
    }

    /** Applies a {@code #version}, whose profile may be empty. A wrong one ends the compile: it would change all else. */
    public void setVersion(int number, String profile, long position) {
        es = ES_VERSIONS.contains(number);
        if (!es && !DESKTOP_VERSIONS.contains(number)) {
            throw log.fatal(
                    position, "there is no GLSL version " + number + "; use 110 to 460, 100, or 300 es to 320 es");
        }
        version = number;
        compatibility = profile.equals("compatibility");
        if (es && number > 100 && !profile.equals("es")) {
            throw log.fatal(position, "version " + number + " must be written '#version " + number + " es'");
        }
        boolean desktopProfile = !es && number >= 150 && (compatibility || profile.equals("core"));
        if (!profile.isEmpty() && !desktopProfile && !(es && number > 100)) {
            throw log.fatal(position, this + " has no profile '" + profile + "'");
        }
        if (es) {
            enabled.clear();
        }
        if (environment == Environment.VULKAN && (!isAtLeast(140, 310) || compatibility)) {
            throw log.fatal(
                    position,
                    "Vulkan needs '#version 140' or '#version 310 es' at least, and no compatibility profile");
        }
    }

    public Environment environment() {
        return environment;
    }

    /** OpenGL is held to the letter of its specifications. Otherwise harmless things that glslang accepts pass too. */
    public boolean isStrict() {
        return environment == Environment.OPENGL;
    }

    public int version() {
        return version;
    }

    public boolean isEs() {
        return es;
    }

    public boolean isCompatibilityProfile() {
        return compatibility;
    }

    /** Compares with the version for this profile, where 0 means that none is enough. */
    public boolean isAtLeast(int desktopVersion, int esVersion) {
        int needed = es ? esVersion : desktopVersion;
        return needed != 0 && version >= needed;
    }

    public boolean hasStage() {
        return stage != null;
    }

    /** The stage, which is known before the first declaration is parsed. */
    public Stage stage() {
        return Objects.requireNonNull(stage);
    }

    public void setStage(Stage chosen) {
        stage = chosen;
    }

    /** Whether {@code #pragma STDGL invariant(all)} was seen. */
    public boolean isAllInvariant() {
        return allInvariant;
    }

    public void makeAllInvariant() {
        allInvariant = true;
    }

    /** The extension of a name, if this profile supports it. */
    public @Nullable Extension extension(String name) {
        Extension extension = Extension.named(name);
        return extension != null && extension.existsIn(es) ? extension : null;
    }

    public void setEnabled(Extension extension, boolean on) {
        if (!on) {
            enabled.remove(extension);
            return;
        }
        enabled.add(extension);
        Extension implied = extension.implied();
        if (implied != null) {
            enabled.add(implied);
        }
    }

    public void setAllEnabled(boolean on) {
        for (Extension extension : Extension.values()) {
            setEnabled(extension, on && extension.existsIn(es));
        }
    }

    public boolean has(Feature feature) {
        int needed = feature.version(es);
        if (needed != 0 && version >= needed) {
            return true;
        }
        List<Extension> extensions = feature.extensions();
        for (int i = 0; i < extensions.size(); i++) {
            if (enabled.contains(extensions.get(i))) {
                return true;
            }
        }
        boolean openGl = environment != Environment.VULKAN;
        return switch (feature) {
            case COMPATIBILITY -> openGl && !es && (compatibility || version < 140);
            case LEGACY -> openGl && (compatibility || !isAtLeast(420, 300));
            case VULKAN -> environment != Environment.OPENGL && isAtLeast(140, 310);
            case OPENGL -> openGl;
            default -> false;
        };
    }

    /** Reports an error unless a feature is there, and says whether it is. */
    public boolean require(Feature feature, long position, String what) {
        boolean present = has(feature);
        if (!present) {
            log.error(position, explain(feature, what));
        }
        return present;
    }

    /** Says what would make something available. */
    public String explain(Feature feature, String what) {
        return switch (feature) {
            case COMPATIBILITY, LEGACY ->
                environment == Environment.VULKAN
                        ? explain(Feature.OPENGL, what)
                        : what + " is not in " + this + (es ? "" : " without the compatibility profile");
            case VULKAN -> what + " needs Vulkan, with GLSL 1.40 or GLSL ES 3.10 at least";
            case OPENGL -> what + " belongs to OpenGL and is not allowed for Vulkan";
            default -> {
                List<String> ways = waysToGet(feature);
                yield what + (ways.isEmpty() ? " is not in " + this : " needs " + String.join(" or ", ways));
            }
        };
    }

    private List<String> waysToGet(Feature feature) {
        List<String> ways = new ArrayList<>();
        if (feature.version(es) != 0) {
            ways.add(name(feature.version(es)));
        }
        feature.extensions().stream()
                .filter(extension -> extension.existsIn(es))
                .limit(MAX_EXTENSIONS_NAMED)
                .forEach(extension -> ways.add("extension " + extension));
        return ways;
    }

    private String name(int number) {
        return (es ? "GLSL ES " : "GLSL ") + number / 100 + "." + number / 10 % 10 + "0";
    }

    @Override
    public String toString() {
        return name(version);
    }
}
