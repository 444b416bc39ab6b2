package shale.frontend.glsl.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.language.Dialect;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.language.Limit;
import shale.frontend.glsl.preprocess.Token;
import shale.frontend.glsl.tree.Expression;
import shale.frontend.glsl.tree.GlslFunction;
import shale.frontend.glsl.tree.GlslVariable;
import shale.frontend.glsl.tree.Statement;
import shale.frontend.glsl.type.ArrayType;
import shale.frontend.glsl.type.Content;
import shale.frontend.glsl.type.Declaration;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Opaque;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.Qualifiers;
import shale.frontend.glsl.type.Special;

/** Declares and defines functions, and knows which one is being checked. */
public final class Functions {
    private static final long DIRECTION = Qualifier.mask(Qualifier.IN, Qualifier.OUT, Qualifier.INOUT);

    private final Checker checker;
    private final Map<GlslVariable, Token> parameterNames = new HashMap<>();
    private GlslFunction current;
    private int returns;

    Functions(Checker checker) {
        this.checker = checker;
        current = checker.unit().initializers();
    }

    /** In GLSL 1.10 a variable does not hide a function. */
    boolean haveOwnNamespace() {
        return checker.dialect().version() == 110;
    }

    public GlslVariable parameter(@Nullable Token name, GlslType declared, Qualifiers qualifiers, long start) {
        long position = name == null ? start : name.position();
        GlslType type = sized(checker.types().storable(declared, position), position);
        GlslVariable parameter = new GlslVariable(
                name == null ? "" : name.text(), type, qualifiers, position, GlslVariable.Storage.PARAMETER);
        boolean writes = qualifiers.has(Qualifier.OUT) || qualifiers.has(Qualifier.INOUT);
        long allowed = DIRECTION
                | Qualifier.PRECISION
                | Qualifier.mask(Qualifier.PRECISE, Qualifier.NONUNIFORM)
                | (writes ? 0 : Qualifier.CONST.bit());
        allowed |= type.innermost() instanceof Opaque opaque && opaque.isStorageImage()
                ? Qualifier.MEMORY | Qualifier.FORMAT.bit()
                : Variables.referenceQualifiers(parameter);
        checker.qualifiers().allowOnly(qualifiers, allowed, "this parameter", position);
        if (writes && type.contains(Content.OPAQUE)) {
            checker.log().error(position, "a '" + type + "' cannot be an output parameter");
        } else if (writes && type instanceof ArrayType && !checker.dialect().isEs()) {
            checker.dialect().require(Feature.GLSL_120, position, "an array as an output parameter");
        }
        if (!writes) {
            qualifiers.add(Qualifier.IN);
        }
        checker.precisions().apply(parameter);
        if (name != null) {
            parameterNames.put(parameter, name);
        }
        return parameter;
    }

    private GlslType sized(GlslType type, long position) {
        if (type.isUnsized()) {
            checker.log().error(position, "an array that a function takes or returns needs a size");
            return Special.ERROR;
        }
        return type;
    }

    public GlslFunction declare(
            Token name, GlslType result, Qualifiers qualifiers, List<GlslVariable> parameters, boolean defines) {
        long position = name.position();
        Declaration declaration = new Declaration(name.text(), sized(result, position), qualifiers, position);
        GlslFunction function = new GlslFunction(declaration, List.copyOf(parameters));
        checkHeader(function);
        Symbol existing = checker.scopes().findHere(name.name());
        if (haveOwnNamespace() ? existing instanceof Symbol.TypeName : !(existing instanceof Symbol.FunctionName)) {
            checker.names().declare(name, new Symbol.FunctionName(position));
        }
        checker.names().checkNotReserved(name.text(), position);
        List<GlslFunction> overloads =
                checker.unit().functions().computeIfAbsent(name.text(), unused -> new ArrayList<>(1));
        checker.log().enforce(Limit.OVERLOADS, overloads.size(), position);
        for (GlslFunction earlier : overloads) {
            if (earlier.hasParametersOf(function)) {
                String conflict = conflict(earlier, function, defines);
                if (conflict == null) {
                    return earlier;
                }
                checker.log()
                        .error(
                                position,
                                "'" + function.describe() + "' " + conflict,
                                List.of(checker.log()
                                        .note(earlier.declaration().position(), "the earlier declaration")));
                return function;
            }
        }
        overloads.add(function);
        return function;
    }

    private void checkHeader(GlslFunction function) {
        Declaration declaration = function.declaration();
        long position = declaration.position();
        Dialect dialect = checker.dialect();
        checker.qualifiers()
                .allowOnly(
                        declaration.qualifiers(),
                        Qualifier.PRECISION | Qualifier.mask(Qualifier.PRECISE, Qualifier.NONUNIFORM),
                        "a function's result",
                        position);
        checker.precisions().apply(declaration);
        if (function.result().contains(Content.OPAQUE)) {
            checker.log().error(position, "a function cannot return a '" + function.result() + "'");
        } else if (dialect.isEs() && function.result().contains(Content.ARRAY)) {
            dialect.require(Feature.GLSL_120, position, "returning an array");
        }
        if (function.name().equals("main")
                && (function.result() != Special.VOID || !function.parameters().isEmpty())) {
            checker.log().error(position, "'main' must take nothing and return 'void'");
        }
        if (!checker.scopes().isGlobal() && !haveOwnNamespace()) {
            checker.log().error(position, "a function cannot be declared inside another");
        }
        if (dialect.isEs()
                && checker.calls().availableBuiltIns(function.name()).stream()
                        .anyMatch(builtIn -> dialect.version() > 100 || builtIn.hasParametersOf(function))) {
            checker.log()
                    .error(
                            position,
                            "GLSL ES does not allow the built-in function '" + function.name()
                                    + "' to be declared again");
        }
    }

    private @Nullable String conflict(GlslFunction earlier, GlslFunction later, boolean defines) {
        if (defines ? earlier.definition() != null : checker.dialect().version() == 100) {
            return defines ? "is already defined" : "is already declared";
        }
        long precision = checker.dialect().isEs() ? Qualifier.PRECISION : 0;
        if (!earlier.result().equals(later.result()) || differ(earlier.declaration(), later.declaration(), precision)) {
            return "was declared with another result";
        }
        for (int i = 0; i < later.parameters().size(); i++) {
            if (differ(
                    earlier.parameters().get(i),
                    later.parameters().get(i),
                    DIRECTION | Qualifier.CONST.bit() | Qualifier.MEMORY)) {
                return "was declared with other qualifiers on its parameters";
            }
        }
        return null;
    }

    private static boolean differ(Declaration one, Declaration other, long qualifiers) {
        return one.qualifiers().among(qualifiers) != other.qualifiers().among(qualifiers);
    }

    /** Opens the scope that the parameters and the body's outermost declarations share. */
    public void beginBody(GlslFunction function, List<GlslVariable> parameters) {
        current = function;
        returns = 0;
        checker.scopes().open();
        for (GlslVariable parameter : parameters) {
            Token name = parameterNames.remove(parameter);
            if (name != null) {
                checker.names().declare(name, new Symbol.Value(parameter));
            } else if (checker.dialect().isStrict()) {
                checker.log().error(parameter.position(), "a parameter needs a name where its function is defined");
            }
        }
        if (checker.dialect().version() == 100) {
            checker.scopes().open();
        }
    }

    public void endBody(List<GlslVariable> parameters, Statement.Sequence body) {
        if (returns == 0
                && current.result() != Special.VOID
                && current.result() != Special.ERROR
                && checker.log().errorCount() == 0) {
            checker.log().error(current.declaration().position(), "'" + current.name() + "' must return a value");
        }
        current.define(new GlslFunction.Definition(parameters, body, returns));
        current = checker.unit().initializers();
        checker.scopes().closeTo(0);
    }

    void noteCall(GlslFunction callee, long position) {
        current.calls().putIfAbsent(callee, position);
    }

    public Statement returning(@Nullable Expression value, long position) {
        returns++;
        GlslType result = current.result();
        if ((value == null) != (result == Special.VOID) && result != Special.ERROR) {
            checker.log()
                    .error(
                            position,
                            "'" + current.name() + "' returns "
                                    + (value == null ? "'" + result + "', so this needs a value" : "no value"));
            return Statement.EMPTY;
        }
        if (value == null) {
            return new Statement.Return(position, null);
        }
        Expression converted = checker.conversions().require(checker.operators().read(value), result, "the result");
        if (converted != value && !converted.isInvalid()) {
            checker.dialect().require(Feature.PACK_420, position, "converting a result implicitly");
        }
        return new Statement.Return(position, converted);
    }
}
