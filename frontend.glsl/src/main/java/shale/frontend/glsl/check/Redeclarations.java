package shale.frontend.glsl.check;

import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.builtin.Predeclared;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.preprocess.Token;
import shale.frontend.glsl.tree.GlslVariable;
import shale.frontend.glsl.tree.Traits;
import shale.frontend.glsl.tree.Unit;
import shale.frontend.glsl.type.ArrayType;
import shale.frontend.glsl.type.Declaration;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.Qualifiers;
import shale.frontend.glsl.type.StructType;
import shale.ir.api.BuiltIn;

/** Declarations that add to an earlier one: a size for an array, or qualifiers for a built-in variable. */
public final class Redeclarations {
    private static final Set<String> PER_VERTEX = Set.of(
            "gl_Position",
            "gl_PointSize",
            "gl_ClipDistance",
            "gl_CullDistance",
            "gl_ClipVertex",
            "gl_FrontColor",
            "gl_BackColor",
            "gl_FrontSecondaryColor",
            "gl_BackSecondaryColor",
            "gl_TexCoord",
            "gl_FogFragCoord");

    private final Checker checker;

    Redeclarations(Checker checker) {
        this.checker = checker;
    }

    /** Handles {@code invariant x;} and {@code precise x;}. */
    public void qualify(Token name, Qualifiers qualifiers) {
        long position = name.position();
        checker.qualifiers()
                .allowOnly(
                        qualifiers,
                        Qualifier.mask(Qualifier.INVARIANT, Qualifier.PRECISE),
                        "a name that is already declared",
                        position);
        Symbol symbol = checker.scopes().find(name.name());
        GlslVariable variable = symbol instanceof Symbol.Value value
                ? value.variable()
                : checker.names().predeclared(name.text(), position);
        Declaration declaration = variable;
        if (symbol instanceof Symbol.BlockMember member) {
            variable = member.block();
            declaration = Objects.requireNonNull(variable.block()).members().get(member.index());
        }
        if (variable == null || declaration == null) {
            checker.names().use(name);
            return;
        }
        boolean local = variable.storage() == GlslVariable.Storage.LOCAL
                || variable.storage() == GlslVariable.Storage.PARAMETER;
        if (checker.scopes().isGlobal() == local || (variable.isUsed() && declaration == variable)) {
            checker.log()
                    .error(position, name.describe() + " can only be qualified in its own scope, before it is used");
        } else if (qualifiers.has(Qualifier.INVARIANT) && !canBeInvariant(variable)) {
            checker.log().error(position, name.describe() + " cannot be 'invariant'");
        }
        declaration.qualifiers().addAll(qualifiers.among(~0L));
    }

    private boolean canBeInvariant(GlslVariable variable) {
        boolean input = variable.storage() == GlslVariable.Storage.INPUT;
        return (input || variable.storage() == GlslVariable.Storage.OUTPUT)
                && new Interfaces(checker).allowsInvariant(input)
                && variable.builtIn() != BuiltIn.FRONT_FACING;
    }

    /** Merges a declaration into the earlier one that it adds to, and returns that; null if it declares something new. */
    @Nullable
    GlslVariable redeclare(Token name, GlslVariable later, boolean initialized) {
        if (checker.scopes().findHere(name.name()) instanceof Symbol.Value value) {
            GlslVariable earlier = value.variable();
            boolean sizes = earlier.type().isUnsized()
                    && earlier.storage() == later.storage()
                    && hasSameElements(earlier, later);
            if (!sizes) {
                return null;
            }
            resize(earlier, later);
            if (!initialized || earlier.storage() != GlslVariable.Storage.LOCAL) {
                return earlier;
            }
            // The initializer replaces every element, so from here on it is as good as a new variable.
            checker.scopes().bind(name.name(), new Symbol.Value(later));
            return later;
        }
        GlslVariable builtIn = checker.scopes().isGlobal() && !initialized
                ? checker.names().predeclared(name.text(), name.position())
                : null;
        if (builtIn == null
                || (addableQualifiers(builtIn) == 0 && !checker.dialect().has(Feature.VARYING_LOCATIONS))) {
            return null;
        }
        checkListed(builtIn, name.position());
        if (builtIn.isUsed()
                && !builtIn.isRedeclared()
                && addableQualifiers(builtIn) != Qualifier.INTERPOLATION
                && !builtIn.type().isUnsized()) {
            checker.log().error(name.position(), name.describe() + " must be redeclared before it is used");
        }
        if (builtIn.storage() != later.storage()) {
            checker.log().error(name.position(), name.describe() + " must keep its storage qualifier");
        }
        merge(builtIn, later, addableQualifiers(builtIn));
        return builtIn;
    }

    private static long addableQualifiers(GlslVariable builtIn) {
        return switch (builtIn.name()) {
            case "gl_FragCoord" -> Qualifier.FRAGMENT_ORIGIN;
            case "gl_FragDepth" -> Qualifier.DEPTH;
            case "gl_FrontColor",
                    "gl_BackColor",
                    "gl_FrontSecondaryColor",
                    "gl_BackSecondaryColor",
                    "gl_Color",
                    "gl_SecondaryColor" -> Qualifier.INTERPOLATION;
            default ->
                builtIn.type() instanceof ArrayType && builtIn.storage() != GlslVariable.Storage.UNIFORM
                        ? Qualifier.INTERPOLATION | Qualifier.AUXILIARY
                        : 0;
        };
    }

    private void merge(GlslVariable builtIn, Declaration later, long addable) {
        long position = later.position();
        if (hasSameElements(builtIn, later)
                && (builtIn.type().isUnsized() || later.type().isUnsized())) {
            resize(builtIn, later);
        } else if (!builtIn.type().equals(later.type())) {
            checker.log().error(position, "'" + builtIn.name() + "' must keep its type '" + builtIn.type() + "'");
        }
        long always = Qualifier.STORAGE | Qualifier.PRECISION | Qualifier.mask(Qualifier.INVARIANT, Qualifier.PRECISE);
        checker.qualifiers().allowOnly(later.qualifiers(), always | addable, "'" + builtIn.name() + "'", position);
        if (builtIn.isRedeclared()
                && builtIn.qualifiers().among(addable) != later.qualifiers().among(addable)) {
            checker.log().error(position, "'" + builtIn.name() + "' was redeclared with other qualifiers before");
        }
        builtIn.qualifiers().addAll(later.qualifiers().among(~Qualifier.STORAGE & ~Qualifier.FEEDBACK));
        builtIn.markRedeclared();
    }

    private static boolean hasSameElements(Declaration earlier, Declaration later) {
        return earlier.type() instanceof ArrayType first
                && later.type() instanceof ArrayType second
                && first.element().equals(second.element());
    }

    private void resize(GlslVariable earlier, Declaration later) {
        ArrayType type = (ArrayType) later.type();
        if (type.isUnsized()) {
            return;
        }
        if (type.length() <= earlier.highestIndex()) {
            checker.log()
                    .error(
                            later.position(),
                            "'" + earlier.name() + "' has already been indexed by " + earlier.highestIndex());
        } else if (earlier.isPredeclared() && type.length() > Predeclared.MAX_ARRAY_LENGTH) {
            checker.log()
                    .error(
                            later.position(),
                            "'" + earlier.name() + "' can have at most " + Predeclared.MAX_ARRAY_LENGTH + " elements");
        } else {
            earlier.setType(type);
        }
    }

    /** Handles {@code out gl_PerVertex { ... };}, after which only the listed members exist. */
    void redeclarePerVertex(StructType block, long position) {
        Unit unit = checker.unit();
        if (unit.perVertexMembers() != null
                || unit.globals().stream()
                        .anyMatch(variable -> PER_VERTEX.contains(variable.name())
                                && (variable.isUsed() || variable.isRedeclared()))) {
            checker.log()
                    .error(
                            position,
                            "'gl_PerVertex' must be redeclared once, before any of its members is used or redeclared");
            return;
        }
        Set<String> listed = new HashSet<>();
        for (Declaration member : block.members()) {
            GlslVariable builtIn = PER_VERTEX.contains(member.name())
                    ? checker.names().predeclared(member.name(), member.position())
                    : null;
            if (builtIn == null) {
                checker.log().error(member.position(), "'gl_PerVertex' has no member '" + member.name() + "'");
            } else {
                listed.add(member.name());
                merge(builtIn, member, Qualifier.INTERPOLATION | Qualifier.AUXILIARY | Qualifier.FEEDBACK);
            }
        }
        unit.setPerVertexMembers(listed);
    }

    private void checkListed(GlslVariable builtIn, long position) {
        if (checker.unit().perVertexMembers() != null && PER_VERTEX.contains(builtIn.name())) {
            checker.log().error(position, "'" + builtIn.name() + "' cannot be redeclared after 'gl_PerVertex' was");
        }
    }

    /** Checks the use of a built-in variable whose existence or value depends on earlier declarations. */
    void checkUse(GlslVariable builtIn, long position) {
        Set<String> listed = checker.unit().perVertexMembers();
        if (listed != null && PER_VERTEX.contains(builtIn.name()) && !listed.contains(builtIn.name())) {
            checker.log().error(position, "'" + builtIn.name() + "' was left out of 'gl_PerVertex'");
        }
        if (builtIn.name().equals("gl_WorkGroupSize")) {
            if (!checker.defaults().hasWorkgroupSize()) {
                checker.log()
                        .error(position, "'gl_WorkGroupSize' cannot be used before the workgroup's size is declared");
            }
            builtIn.setConstancy(Traits.Constancy.SPECIALIZED);
            Qualifiers layout = checker.unit().inputLayout();
            if (Qualifier.LOCAL_SIZE_IDS.stream().noneMatch(layout::has)) {
                builtIn.setConstancy(Traits.Constancy.CONSTANT);
                builtIn.setValue(Qualifier.LOCAL_SIZES.stream()
                        .mapToLong(axis -> layout.value(axis, 1))
                        .toArray());
            }
        }
    }
}
