package shale.frontend.glsl.check;

import java.util.ArrayList;
import java.util.List;
import shale.frontend.glsl.language.Dialect;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.language.Log;
import shale.frontend.glsl.language.Stages;
import shale.frontend.glsl.tree.GlslVariable;
import shale.frontend.glsl.type.ArrayType;
import shale.frontend.glsl.type.Content;
import shale.frontend.glsl.type.Declaration;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Numeric;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.Special;
import shale.ir.api.Stage;

/** The rules for inputs and outputs, which variables and the members of blocks share. */
final class Interfaces {
    private final Checker checker;
    private final Dialect dialect;
    private final Log log;

    Interfaces(Checker checker) {
        this.checker = checker;
        dialect = checker.dialect();
        log = checker.log();
    }

    /** Whether inputs, or else outputs, pass between two shaders. */
    boolean isVarying(boolean input) {
        return dialect.stage() == (input ? Stage.FRAGMENT : Stage.VERTEX);
    }

    /** The qualifiers that an input or an output can have in this stage. */
    long allowedQualifiers(boolean input) {
        long allowed = Qualifier.PRECISION
                | Qualifier.mask(
                        input ? Qualifier.IN : Qualifier.OUT,
                        Qualifier.PRECISE,
                        Qualifier.LOCATION,
                        Qualifier.COMPONENT,
                        Qualifier.NONUNIFORM);
        if (isVarying(input)) {
            allowed |= Qualifier.INTERPOLATION | Qualifier.AUXILIARY | (input ? 0 : Qualifier.FEEDBACK);
        } else if (!input) {
            allowed |= Qualifier.INDEX.bit();
        }
        return allowed | (allowsInvariant(input) ? Qualifier.INVARIANT.bit() : 0);
    }

    boolean allowsInvariant(boolean input) {
        return input ? isVarying(true) && !dialect.isAtLeast(0, 300) : isVarying(false) || dialect.isAtLeast(130, 100);
    }

    String describe(boolean input) {
        return (input ? "an input of a " : "an output of a ") + Stages.describe(dialect.stage());
    }

    /** Checks a variable, or a member that has inherited its block's qualifiers. */
    void check(Declaration declaration, boolean input) {
        GlslType type = declaration.type();
        long position = declaration.position();
        if (type == Special.ERROR) {
            return;
        }
        if (dialect.stage() == Stage.COMPUTE
                || type.contains(Content.BOOLEAN | Content.OPAQUE)
                || !suits(type, input)) {
            log.error(position, describe(input) + " cannot be a '" + type + "' in " + dialect);
            return;
        }
        boolean needsFlat = input ? isVarying(true) : isVarying(false) && dialect.isEs() && dialect.version() == 300;
        if (needsFlat && type.contains(Content.INTEGER | Content.DOUBLE) && !declaration.has(Qualifier.FLAT)) {
            log.error(position, "'" + declaration.name() + "' must be 'flat', since it holds integers or doubles");
        }
        if (declaration.has(Qualifier.LOCATION) && declaration instanceof GlslVariable) {
            dialect.require(
                    isVarying(input) ? Feature.VARYING_LOCATIONS : Feature.ATTRIBUTE_LOCATIONS,
                    position,
                    "a location here");
        }
        if (declaration.has(Qualifier.INDEX)
                && (!declaration.has(Qualifier.LOCATION)
                        || declaration.qualifiers().value(Qualifier.INDEX, 0) > 1)) {
            log.error(position, "'index' must be 0 or 1, and needs a location");
        }
        if (declaration.has(Qualifier.COMPONENT)) {
            checkComponent(declaration);
        }
    }

    private boolean suits(GlslType type, boolean input) {
        if (type.contains(Content.INTEGER) && !dialect.has(Feature.GLSL_130)) {
            return false;
        }
        boolean nestedArrays = type instanceof ArrayType array && array.element() instanceof ArrayType;
        if (isVarying(input)) {
            boolean nested = type.depth() > 1 && dialect.isEs();
            return !nested && (!type.contains(Content.STRUCT) || dialect.has(Feature.GLSL_150));
        }
        if (input) {
            return !type.contains(Content.STRUCT)
                    && (!type.contains(Content.ARRAY) || dialect.isAtLeast(150, 0))
                    && (!type.contains(Content.DOUBLE) || dialect.has(Feature.DOUBLE_ATTRIBUTES));
        }
        return !type.contains(Content.STRUCT | Content.MATRIX | Content.WIDE) && !(nestedArrays && dialect.isEs());
    }

    private void checkComponent(Declaration declaration) {
        int first = declaration.qualifiers().value(Qualifier.COMPONENT, 0);
        if (declaration instanceof GlslVariable && !declaration.has(Qualifier.LOCATION)) {
            log.error(declaration.position(), "'component' needs a location");
        } else if (!(declaration.type().innermost() instanceof Numeric type) || type.isMatrix()) {
            log.error(declaration.position(), "'component' is only for scalars, vectors and arrays of them");
        } else {
            int size = type.bitSize() == Long.SIZE ? 2 : 1;
            if (first % size != 0 || first > 4 - size * type.rows()) {
                log.error(declaration.position(), "a '" + type + "' cannot start at component " + first);
            }
        }
    }

    /** A fragment shader writes its colours in one way only, and in GLSL ES it must place several. */
    void checkFragmentOutputs() {
        if (dialect.stage() != Stage.FRAGMENT) {
            return;
        }
        List<GlslVariable> colours = new ArrayList<>();
        for (GlslVariable variable : checker.unit().globals()) {
            if (variable.storage() == GlslVariable.Storage.OUTPUT && variable.builtIn() == null) {
                colours.add(variable);
            }
        }
        for (GlslVariable colour : colours) {
            if (dialect.isAtLeast(0, 300) && colours.size() > 1 && !colour.has(Qualifier.LOCATION)) {
                log.error(colour.position(), "with several outputs, each needs a location");
            }
            for (GlslVariable other :
                    colour.isPredeclared() && colour.isWritten() ? colours : List.<GlslVariable>of()) {
                if (other != colour && other.isWritten()) {
                    log.error(
                            colour.position(),
                            "a shader cannot write both '" + colour.name() + "' and '" + other.name() + "'");
                    return;
                }
            }
        }
    }
}
