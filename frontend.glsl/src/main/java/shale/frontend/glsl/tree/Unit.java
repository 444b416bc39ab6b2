package shale.frontend.glsl.tree;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.language.Dialect;
import shale.frontend.glsl.type.Declaration;
import shale.frontend.glsl.type.Qualifiers;
import shale.frontend.glsl.type.Special;

/** One checked source file. */
public final class Unit {
    private final Dialect dialect;
    private final long position;
    private final List<GlslVariable> globals = new ArrayList<>();
    private final Map<String, List<GlslFunction>> functions = new LinkedHashMap<>();
    private final Qualifiers inputLayout = new Qualifiers();
    private final GlslFunction initializers;
    private @Nullable Set<String> perVertexMembers;

    public Unit(Dialect dialect, long position) {
        this.dialect = dialect;
        this.position = position;
        initializers = new GlslFunction(new Declaration("", Special.VOID, new Qualifiers(), position), List.of());
    }

    public Dialect dialect() {
        return dialect;
    }

    /** Where the file starts. */
    public long position() {
        return position;
    }

    /** In the order of declaration, with the built-in variables that were named. */
    public List<GlslVariable> globals() {
        return globals;
    }

    public Map<String, List<GlslFunction>> functions() {
        return functions;
    }

    /** Stands as the caller of what the initializers of globals call. */
    public GlslFunction initializers() {
        return initializers;
    }

    /** What declarations of the form {@code layout(...) in;} have said. */
    public Qualifiers inputLayout() {
        return inputLayout;
    }

    /** The members of a redeclared {@code gl_PerVertex}, or null. */
    public @Nullable Set<String> perVertexMembers() {
        return perVertexMembers;
    }

    public void setPerVertexMembers(Set<String> members) {
        perVertexMembers = members;
    }
}
