package shale.frontend.glsl.check;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.builtin.BuiltinFunction;
import shale.frontend.glsl.builtin.FunctionLibrary;
import shale.frontend.glsl.builtin.IntegerFunction;
import shale.frontend.glsl.builtin.Overload;
import shale.frontend.glsl.builtin.PackingFunction;
import shale.frontend.glsl.language.Dialect;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.language.Keywords;
import shale.frontend.glsl.language.Stages;
import shale.frontend.glsl.preprocess.Token;
import shale.frontend.glsl.tree.Expression;
import shale.frontend.glsl.tree.GlslFunction;
import shale.frontend.glsl.tree.GlslVariable;
import shale.frontend.glsl.tree.Operator;
import shale.frontend.glsl.tree.Signature;
import shale.frontend.glsl.tree.Traits;
import shale.frontend.glsl.type.Content;
import shale.frontend.glsl.type.Declaration;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Opaque;
import shale.frontend.glsl.type.Precision;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.Scalar;
import shale.frontend.glsl.type.Special;
import shale.ir.api.source.Diagnostic;

/** Chooses the overload that a call means, and checks its arguments. */
public final class Calls {
    private static final int MAX_CANDIDATES_SHOWN = 10;

    private final Checker checker;
    private final FunctionLibrary library;

    Calls(Checker checker, FunctionLibrary library) {
        this.checker = checker;
        this.library = library;
    }

    /** The overloads of a built-in function that this dialect and stage have. */
    public List<Overload> availableBuiltIns(String name) {
        List<Overload> overloads = library.overloads(name);
        return overloads.isEmpty()
                ? overloads
                : overloads.stream()
                        .filter(overload -> overload.isAvailableIn(checker.dialect()))
                        .toList();
    }

    public Expression call(Token name, List<Expression> arguments) {
        for (Expression argument : arguments) {
            if (argument.isInvalid()) {
                return argument;
            }
        }
        Symbol symbol = checker.scopes().find(name.name());
        if (symbol != null
                && !(symbol instanceof Symbol.FunctionName)
                && !checker.functions().haveOwnNamespace()) {
            return checker.invalid(name.position(), name.describe() + " is not a function");
        }
        if (name.text().equals("ftransform") && symbol == null && arguments.isEmpty()) {
            return fixedTransform(name.position());
        }
        List<GlslFunction> own = checker.unit().functions().getOrDefault(name.text(), List.of());
        boolean hidden = !own.isEmpty() && !checker.dialect().isAtLeast(130, 100);
        List<Overload> builtIns = hidden ? List.of() : library.overloads(name.text());
        Signature callee = exactMatch(own, arguments);
        callee = callee != null ? callee : exactMatch(builtIns, arguments);
        callee = callee != null ? callee : bestMatch(name, own, builtIns, arguments);
        return callee == null ? new Expression.Invalid(name.position()) : bind(callee, arguments, name.position());
    }

    private Expression fixedTransform(long position) {
        GlslVariable vertex = checker.names().predeclared("gl_Vertex", position);
        GlslVariable matrix = checker.names().predeclared("gl_ModelViewProjectionMatrix", position);
        if (vertex == null || matrix == null) {
            return checker.invalid(position, "'ftransform' exists only in vertex shaders of the compatibility profile");
        }
        return checker.operators()
                .binary(
                        Operator.MULTIPLY,
                        checker.names().use(matrix, position),
                        checker.names().use(vertex, position),
                        position);
    }

    private boolean isAvailable(Signature signature) {
        return !(signature instanceof Overload overload) || overload.isAvailableIn(checker.dialect());
    }

    private @Nullable Signature exactMatch(List<? extends Signature> candidates, List<Expression> arguments) {
        for (int i = 0; i < candidates.size(); i++) {
            Signature candidate = candidates.get(i);
            if (accepts(candidate, arguments, true) && isAvailable(candidate)) {
                return candidate;
            }
        }
        return null;
    }

    private boolean accepts(Signature candidate, List<Expression> arguments, boolean exactly) {
        List<Declaration> parameters = candidate.parameters();
        boolean accepted = parameters.size() == arguments.size();
        for (int i = 0; accepted && i < parameters.size(); i++) {
            Declaration parameter = parameters.get(i);
            GlslType given = arguments.get(i).type();
            if (exactly || parameter.has(Qualifier.INOUT)) {
                accepted = given.equals(parameter.type()) || parameter.type() == Special.ERROR;
            } else {
                accepted = parameter.has(Qualifier.OUT)
                        ? checker.conversions().allows(parameter.type(), given)
                        : checker.conversions().allows(given, parameter.type());
            }
        }
        return accepted;
    }

    private @Nullable Signature bestMatch(
            Token name, List<GlslFunction> own, List<Overload> builtIns, List<Expression> arguments) {
        List<Signature> viable = new ArrayList<>();
        for (GlslFunction function : own) {
            if (accepts(function, arguments, false)) {
                viable.add(function);
            }
        }
        boolean ranked = viable.size() < 2
                || checker.dialect().has(Feature.RANKED_CONVERSIONS)
                || checker.dialect().has(Feature.DOUBLES);
        for (Overload overload : builtIns) {
            if (accepts(overload, arguments, false) && isAvailable(overload) && !isReplaced(overload, own)) {
                viable.add(overload);
            }
        }
        if (viable.isEmpty()) {
            reportNoMatch(name, own, builtIns, arguments);
            return null;
        }
        Signature best = viable.get(0);
        for (Signature candidate : viable) {
            best = isBetter(candidate, best, arguments) ? candidate : best;
        }
        for (Signature candidate : viable) {
            if (!ranked || (candidate != best && !isBetter(best, candidate, arguments))) {
                checker.log()
                        .error(
                                name.position(),
                                "the call " + describe(name, arguments) + " is ambiguous",
                                notes(viable, name));
                return null;
            }
        }
        return best;
    }

    private static boolean isReplaced(Overload overload, List<GlslFunction> own) {
        return !own.isEmpty() && own.stream().anyMatch(overload::hasParametersOf);
    }

    /** Better for some argument, and worse for none. */
    private boolean isBetter(Signature one, Signature other, List<Expression> arguments) {
        boolean better = false;
        for (int i = 0; i < arguments.size(); i++) {
            GlslType given = arguments.get(i).type();
            GlslType first = one.parameters().get(i).type();
            GlslType second = other.parameters().get(i).type();
            if (checker.conversions().isBetter(given, second, first)) {
                return false;
            }
            better |= checker.conversions().isBetter(given, first, second);
        }
        return better;
    }

    private void reportNoMatch(
            Token name, List<GlslFunction> own, List<Overload> builtIns, List<Expression> arguments) {
        Dialect dialect = checker.dialect();
        List<Signature> candidates = new ArrayList<>(own);
        builtIns.stream().filter(this::isAvailable).forEach(candidates::add);
        Optional<Overload> unavailable = builtIns.stream()
                .filter(overload -> accepts(overload, arguments, true) || (candidates.isEmpty() && own.isEmpty()))
                .min(Comparator.comparing(overload -> !overload.stages().contains(dialect.stage())));
        if (unavailable.isPresent()) {
            Feature missing = unavailable.get().missingIn(dialect);
            String call = describe(name, arguments);
            checker.log()
                    .error(
                            name.position(),
                            missing != null
                                    ? dialect.explain(missing, call)
                                    : call + " is not allowed in a " + Stages.describe(dialect.stage()));
        } else if (candidates.isEmpty()) {
            List<String> known = new ArrayList<>(checker.unit().functions().keySet());
            known.addAll(library.names());
            known.addAll(Keywords.words());
            checker.names().reportUnknown(name, "there is no function " + name.describe(), known);
        } else {
            candidates.sort(Comparator.comparingInt(candidate -> distance(candidate, arguments)));
            checker.log()
                    .error(
                            name.position(),
                            "no overload matches the call " + describe(name, arguments),
                            notes(candidates, name));
        }
    }

    /** How many arguments are missing, left over or of the wrong type. */
    private int distance(Signature candidate, List<Expression> arguments) {
        List<Declaration> parameters = candidate.parameters();
        int distance = Math.max(parameters.size(), arguments.size());
        for (int i = 0; i < Math.min(parameters.size(), arguments.size()); i++) {
            distance -= arguments.get(i).type().equals(parameters.get(i).type()) ? 1 : 0;
        }
        return distance;
    }

    private static String describe(Token name, List<Expression> arguments) {
        return arguments.stream()
                .map(argument -> argument.type().toString())
                .collect(Collectors.joining(", ", "'" + name.text() + "(", ")'"));
    }

    private List<Diagnostic> notes(List<Signature> candidates, Token name) {
        List<Diagnostic> notes = new ArrayList<>();
        StringJoiner builtIns = new StringJoiner(
                        "; ", "built-in candidates: ", candidates.size() > MAX_CANDIDATES_SHOWN ? "; and more" : "")
                .setEmptyValue("");
        for (Signature candidate : candidates.subList(0, Math.min(candidates.size(), MAX_CANDIDATES_SHOWN))) {
            if (candidate instanceof GlslFunction function) {
                notes.add(checker.log().note(function.declaration().position(), "candidate: " + function.describe()));
            } else {
                builtIns.add(candidate.describe());
            }
        }
        if (builtIns.length() > 0) {
            notes.add(checker.log().note(name.position(), builtIns.toString()));
        }
        return notes;
    }

    private Expression bind(Signature callee, List<Expression> arguments, long position) {
        checker.watcher().called(callee, position);
        boolean writes = false;
        for (int i = 0; i < arguments.size(); i++) {
            Declaration parameter = callee.parameters().get(i);
            writes |= !parameter.has(Qualifier.IN);
            arguments.set(i, argument(arguments.get(i), parameter));
            if (arguments.get(i).isInvalid()) {
                return arguments.get(i);
            }
        }
        if (callee instanceof Overload overload) {
            BuiltInCallRules.check(checker, overload, arguments, position);
            return new Expression.Call(
                    callee.result(), position, traits(overload, arguments, writes), callee, arguments);
        }
        GlslFunction function = (GlslFunction) callee;
        checker.functions().noteCall(function, position);
        checkMemoryQualifiers(function, arguments);
        return new Expression.Call(
                callee.result(),
                position,
                Traits.CONSTANT.guarded().with(checker.precisions().of(function.declaration())),
                callee,
                arguments);
    }

    private Expression argument(Expression argument, Declaration parameter) {
        if (parameter.type() == Special.ERROR) {
            return new Expression.Invalid(argument.position());
        }
        Expression checked =
                parameter.has(Qualifier.OUT) ? argument : checker.operators().read(argument);
        return parameter.has(Qualifier.IN) && !checked.isInvalid()
                ? Conversions.apply(checked, parameter.type())
                : checker.assignments().writable(checked);
    }

    private Traits traits(Overload overload, List<Expression> arguments, boolean writes) {
        Traits traits = Traits.of(arguments);
        BuiltinFunction function = overload.function();
        if (!function.folds() || writes) {
            boolean sampled = !arguments.isEmpty() && arguments.get(0).type() instanceof Opaque;
            return traits.guarded()
                    .with(
                            sampled && overload.result().isOf(Scalar.FLOAT)
                                    ? arguments.get(0).traits().precision()
                                    : Precision.HIGH);
        }
        Traits.Constancy earliest =
                checker.dialect().isAtLeast(120, 100) ? Traits.Constancy.CONSTANT : Traits.Constancy.RUNTIME;
        boolean exactBits = function instanceof PackingFunction || function instanceof IntegerFunction;
        return traits.and(new Traits(earliest, 1, exactBits ? Precision.HIGH : Precision.NONE));
    }

    /** A function may add memory qualifiers to an image, but may drop only {@code restrict}. */
    private void checkMemoryQualifiers(GlslFunction function, List<Expression> arguments) {
        for (int i = 0; i < arguments.size(); i++) {
            Declaration parameter = function.parameters().get(i);
            if (parameter.type().contains(Content.OPAQUE)) {
                long dropped = Selections.memoryQualifiers(arguments.get(i))
                        & ~parameter.qualifiers().among(Qualifier.MEMORY);
                dropped &= checker.dialect().isStrict() ? ~0L : ~Qualifier.RESTRICT.bit();
                if (dropped != 0) {
                    checker.log()
                            .error(
                                    arguments.get(i).position(),
                                    "the parameter must be '" + Qualifier.first(dropped) + "', as this image is");
                }
            }
        }
    }
}
