package shale.frontend.glsl.check;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.builtin.ImplementationLimits;
import shale.frontend.glsl.language.Dialect;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.language.Log;
import shale.frontend.glsl.language.Stages;
import shale.frontend.glsl.preprocess.Token;
import shale.frontend.glsl.tree.Expression;
import shale.frontend.glsl.tree.GlslVariable;
import shale.frontend.glsl.tree.Traits;
import shale.frontend.glsl.type.ArrayType;
import shale.frontend.glsl.type.Content;
import shale.frontend.glsl.type.Declaration;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Numeric;
import shale.frontend.glsl.type.Opaque;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.Qualifiers;
import shale.frontend.glsl.type.Reference;
import shale.frontend.glsl.type.Special;
import shale.frontend.glsl.type.StructType;
import shale.ir.api.Stage;
import shale.ir.api.service.Environment;

/** Declares variables. */
public final class Variables {
    private static final long ORDINARY =
            Qualifier.PRECISION | Qualifier.mask(Qualifier.CONST, Qualifier.PRECISE, Qualifier.NONUNIFORM);

    private final Checker checker;
    private final Map<Integer, Integer> nextCounterOffsets = new HashMap<>();

    Variables(Checker checker) {
        this.checker = checker;
    }

    /** A declaration that ends after its type, as that of a structure may. */
    public void declareNothing(Qualifiers qualifiers, GlslType type, long position) {
        if (type == Special.ATOMIC_COUNTER && qualifiers.has(Qualifier.OFFSET)) {
            nextCounterOffsets.put(qualifiers.value(Qualifier.BINDING, 0), qualifiers.value(Qualifier.OFFSET, 0));
        } else if (type instanceof StructType) {
            checker.qualifiers()
                    .allowOnly(qualifiers, Qualifier.STORAGE | Qualifier.CONST.bit(), "a structure", position);
        } else if (type.isUnsized() && checker.dialect().isEs()) {
            checker.log().error(position, "an array needs a size in GLSL ES");
        }
    }

    public GlslVariable declare(
            Token name, GlslType declared, Qualifiers qualifiers, @Nullable Expression initializer) {
        long position = name.position();
        GlslVariable.Storage storage = storage(qualifiers, position);
        GlslType type = initializer == null ? declared : TypeRules.sizedLike(declared, initializer.type());
        if (initializer != null && initializer.isInvalid() && type.contains(Content.UNSIZED)) {
            type = Special.ERROR;
        }
        GlslVariable variable =
                new GlslVariable(name.text(), checker.types().storable(type, position), qualifiers, position, storage);
        GlslVariable earlier = checker.redeclarations().redeclare(name, variable, initializer != null);
        if (earlier != null) {
            initialize(earlier, initializer);
            return earlier;
        }
        checkQualifiers(variable);
        checkType(variable);
        checker.precisions().apply(variable);
        initialize(variable, initializer);
        checker.names().declare(name, new Symbol.Value(variable));
        if (storage != GlslVariable.Storage.LOCAL) {
            checker.unit().globals().add(variable);
        }
        return variable;
    }

    /** Also turns {@code attribute} and {@code varying} into {@code in} and {@code out}. */
    private GlslVariable.Storage storage(Qualifiers qualifiers, long position) {
        if (!checker.scopes().isGlobal()) {
            return GlslVariable.Storage.LOCAL;
        }
        if (qualifiers.has(Qualifier.ATTRIBUTE) || qualifiers.has(Qualifier.VARYING)) {
            modernize(qualifiers, position);
        } else if (qualifiers.has(Qualifier.IN) || qualifiers.has(Qualifier.OUT)) {
            checker.dialect().require(Feature.IN_OUT, position, "'in' or 'out' on a variable");
        }
        return storageOf(qualifiers);
    }

    static GlslVariable.Storage storageOf(Qualifiers qualifiers) {
        long storage = qualifiers.among(Qualifier.STORAGE);
        return switch (storage == 0 ? Qualifier.CONST : Qualifier.first(storage)) {
            case IN -> GlslVariable.Storage.INPUT;
            case OUT -> GlslVariable.Storage.OUTPUT;
            case UNIFORM -> GlslVariable.Storage.UNIFORM;
            case BUFFER -> GlslVariable.Storage.BUFFER;
            case SHARED -> GlslVariable.Storage.SHARED;
            default -> GlslVariable.Storage.PRIVATE;
        };
    }

    private void modernize(Qualifiers qualifiers, long position) {
        Dialect dialect = checker.dialect();
        boolean attribute = qualifiers.has(Qualifier.ATTRIBUTE);
        String word = attribute ? "'attribute'" : "'varying'";
        if (dialect.isAtLeast(0, 300) || dialect.environment() == Environment.VULKAN) {
            checker.log().error(position, word + " is not in this dialect; use 'in' or 'out'");
        } else if (attribute && dialect.stage() != Stage.VERTEX) {
            checker.log().error(position, "'attribute' is only allowed in a vertex shader");
        } else if (qualifiers.hasAny(Qualifier.INTERPOLATION | Qualifier.SAMPLE.bit())) {
            checker.log().error(position, "an interpolation qualifier needs 'in' or 'out', not " + word);
        } else if (qualifiers.hasAny(Qualifier.LAYOUT)
                && dialect.isStrict()
                && !dialect.has(Feature.VARYING_LOCATIONS)) {
            checker.log().error(position, "a layout needs 'in' or 'out', not " + word);
        }
        qualifiers.removeAll(Qualifier.STORAGE);
        qualifiers.add(attribute || dialect.stage() != Stage.VERTEX ? Qualifier.IN : Qualifier.OUT);
    }

    private void checkQualifiers(GlslVariable variable) {
        Qualifiers qualifiers = variable.qualifiers();
        long position = variable.position();
        QualifierRules rules = checker.qualifiers();
        switch (variable.storage()) {
            case LOCAL, PARAMETER ->
                rules.allowOnly(qualifiers, ORDINARY | referenceQualifiers(variable), "a local variable", position);
            case PRIVATE ->
                rules.allowOnly(
                        qualifiers,
                        ORDINARY
                                | referenceQualifiers(variable)
                                | (variable.has(Qualifier.CONST) ? Qualifier.CONSTANT_ID.bit() : 0),
                        "a global variable",
                        position);
            case INPUT, OUTPUT -> {
                boolean input = variable.storage() == GlslVariable.Storage.INPUT;
                Interfaces interfaces = new Interfaces(checker);
                rules.allowOnly(qualifiers, interfaces.allowedQualifiers(input), interfaces.describe(input), position);
                interfaces.check(variable, input);
                checker.defaults().feedback().declare(variable);
            }
            case UNIFORM -> checkUniform(variable);
            case BUFFER -> checker.log().error(position, "a buffer variable must be inside a block");
            case SHARED -> {
                long allowed = checker.dialect().stage() == Stage.COMPUTE ? Qualifier.SHARED.bit() : 0;
                rules.allowOnly(
                        qualifiers,
                        allowed
                                | Qualifier.PRECISION
                                | Qualifier.mask(Qualifier.PRECISE, Qualifier.COHERENT, Qualifier.VOLATILE),
                        "a variable of a " + Stages.describe(checker.dialect().stage()),
                        position);
            }
        }
    }

    static long referenceQualifiers(Declaration declaration) {
        return declaration.type().innermost() instanceof Reference ? Qualifier.MEMORY : 0;
    }

    private void checkUniform(GlslVariable variable) {
        GlslType element = variable.type().innermost();
        long position = variable.position();
        long allowed = Qualifier.PRECISION | Qualifier.mask(Qualifier.UNIFORM, Qualifier.LOCATION, Qualifier.PRECISE);
        if (element instanceof Opaque opaque) {
            allowed |= Qualifier.mask(Qualifier.BINDING, Qualifier.SET)
                    | (opaque.isStorageImage() ? Qualifier.MEMORY | Qualifier.FORMAT.bit() : 0)
                    | (opaque.isSubpassInput() ? Qualifier.INPUT_ATTACHMENT_INDEX.bit() : 0);
            checkOpaqueUniform(variable, opaque);
        } else if (element == Special.ATOMIC_COUNTER) {
            allowed |= Qualifier.mask(Qualifier.BINDING, Qualifier.OFFSET);
            placeCounter(variable);
        } else if (element != Special.ERROR) {
            checker.dialect().require(Feature.OPENGL, position, "a uniform outside a block");
        }
        checker.qualifiers()
                .allowOnly(
                        variable.qualifiers(),
                        element == Special.ERROR ? ~0L : allowed,
                        "a uniform of this type",
                        position);
        if (variable.has(Qualifier.LOCATION)) {
            checker.dialect().require(Feature.UNIFORM_LOCATIONS, position, "a location on a uniform");
        }
    }

    private void checkOpaqueUniform(GlslVariable variable, Opaque type) {
        String format = variable.qualifiers().format();
        Log log = checker.log();
        if (type.isSubpassInput()
                && (checker.dialect().stage() != Stage.FRAGMENT || !variable.has(Qualifier.INPUT_ATTACHMENT_INDEX))) {
            log.error(variable.position(), "a subpass input needs a fragment shader and an 'input_attachment_index'");
        }
        if (checker.dialect().isStrict() && ArrayType.elements(variable.type()) > ImplementationLimits.TEXTURE_UNITS) {
            log.error(variable.position(), "OpenGL has only " + ImplementationLimits.TEXTURE_UNITS + " texture units");
        }
        if (!type.isStorageImage()) {
            return;
        }
        String suffix = format.endsWith("ui")
                ? "u"
                : format.substring(format.endsWith("i") ? format.length() - 1 : format.length());
        if (!format.isEmpty() && !suffix.equals(type.sampled().prefix())) {
            log.error(variable.position(), "the format '" + format + "' does not suit a '" + type + "'");
        } else if (format.isEmpty()
                && !variable.has(Qualifier.WRITEONLY)
                && !checker.dialect().has(Feature.UNFORMATTED_IMAGES)) {
            log.error(variable.position(), "an image needs a format, such as layout(rgba8), unless it is 'writeonly'");
        }
    }

    private void placeCounter(GlslVariable counter) {
        checker.dialect().require(Feature.OPENGL, counter.position(), "an atomic counter");
        int binding = counter.qualifiers().value(Qualifier.BINDING, 0);
        int offset = counter.qualifiers().value(Qualifier.OFFSET, nextCounterOffsets.getOrDefault(binding, 0));
        if (!counter.has(Qualifier.BINDING)
                || offset % Integer.BYTES != 0
                || counter.type().isUnsized()) {
            checker.log()
                    .error(
                            counter.position(),
                            "an atomic counter needs a binding, a size, and an offset that is a multiple of 4");
        }
        counter.qualifiers().set(Qualifier.OFFSET, offset);
        nextCounterOffsets.put(binding, offset + ArrayType.elements(counter.type()) * Integer.BYTES);
    }

    private void checkType(GlslVariable variable) {
        GlslType type = variable.type();
        if (type.contains(Content.OPAQUE) && variable.storage() != GlslVariable.Storage.UNIFORM) {
            checker.log().error(variable.position(), "a '" + type + "' must be a uniform or a parameter");
        } else if (type.isUnsized() && checker.dialect().isEs() && !type.contains(Content.OPAQUE)) {
            checker.log().error(variable.position(), "an array needs a size in GLSL ES");
        }
    }

    private void initialize(GlslVariable variable, @Nullable Expression given) {
        if (given == null) {
            if (variable.has(Qualifier.CONST)) {
                checker.log().error(variable.position(), "a constant needs an initializer");
                variable.setType(Special.ERROR);
            }
            return;
        }
        Expression initializer =
                checker.conversions().require(checker.operators().read(given), variable.type(), "the initializer");
        if (initializer.isInvalid() || !acceptsInitializer(variable, initializer)) {
            variable.setType(variable.has(Qualifier.CONST) ? Special.ERROR : variable.type());
            return;
        }
        variable.setInitializer(initializer);
        Traits traits = initializer.traits();
        if (traits.isConstant()
                && (variable.has(Qualifier.CONST) || variable.storage() != GlslVariable.Storage.LOCAL)) {
            variable.setValue(checker.constants().value(initializer));
        }
        if (variable.has(Qualifier.CONST)) {
            variable.setConstancy(
                    variable.has(Qualifier.CONSTANT_ID) ? Traits.Constancy.SPECIALIZED : traits.constancy());
        }
    }

    private boolean acceptsInitializer(GlslVariable variable, Expression initializer) {
        Dialect dialect = checker.dialect();
        Traits traits = initializer.traits();
        long position = initializer.position();
        boolean constant = variable.has(Qualifier.CONST);
        if (variable.type() instanceof ArrayType
                && !dialect.require(Feature.GLSL_120, position, "initializing an array")) {
            return false;
        }
        String problem = switch (variable.storage()) {
            case LOCAL ->
                constant && traits.isRuntime() && !dialect.has(Feature.PACK_420)
                        ? dialect.explain(Feature.PACK_420, "a 'const' variable whose value is not constant")
                        : null;
            case PRIVATE -> {
                if (variable.has(Qualifier.CONSTANT_ID)
                        && !(traits.isConstant() && variable.type() instanceof Numeric type && type.isScalar())) {
                    yield "a specialization constant must be a scalar with a constant default";
                }
                yield traits.isRuntime() && (constant || dialect.isEs())
                        ? "the initializer of '" + variable.name() + "' must be constant"
                        : null;
            }
            case UNIFORM ->
                dialect.isAtLeast(120, 0) && traits.isConstant()
                        ? null
                        : "a uniform can only be initialized by a constant, from GLSL 1.20 on";
            default -> "'" + variable.name() + "' cannot have an initializer";
        };
        if (problem != null) {
            checker.log().error(position, problem);
        }
        return problem == null;
    }
}
