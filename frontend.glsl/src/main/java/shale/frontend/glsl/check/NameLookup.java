package shale.frontend.glsl.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.builtin.FixedFunctionState;
import shale.frontend.glsl.builtin.Predeclared;
import shale.frontend.glsl.builtin.StageVariables;
import shale.frontend.glsl.language.Dialect;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.language.Keywords;
import shale.frontend.glsl.language.Spelling;
import shale.frontend.glsl.language.Stages;
import shale.frontend.glsl.preprocess.Name;
import shale.frontend.glsl.preprocess.Token;
import shale.frontend.glsl.tree.Expression;
import shale.frontend.glsl.tree.GlslVariable;
import shale.frontend.glsl.tree.Traits;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Special;
import shale.ir.api.Stage;

/** Declares and resolves names. A built-in variable is made when it is first named. */
public final class NameLookup {
    private static final String RESERVED_PREFIX = "gl_";

    private final Checker checker;
    private final Map<String, GlslVariable> predeclared = new HashMap<>();

    NameLookup(Checker checker) {
        this.checker = checker;
    }

    /** Gives a name a meaning in the innermost scope, unless it has one there. */
    void declare(Token name, Symbol symbol) {
        declare(name.name(), symbol, name.position());
    }

    void declare(Name name, Symbol symbol, long position) {
        Symbol earlier = checker.scopes().findHere(name);
        if (earlier != null) {
            checker.log()
                    .error(
                            position,
                            "'" + name + "' is already declared in this scope",
                            List.of(checker.log().note(earlier.position(), "the earlier declaration")));
            return;
        }
        checkNotReserved(name.text(), position);
        checker.scopes().bind(name, symbol);
    }

    void checkNotReserved(String name, long position) {
        if (name.startsWith(RESERVED_PREFIX)) {
            checker.log()
                    .error(
                            position,
                            "'" + name + "' cannot be declared here: names that start with 'gl_' are reserved");
        }
    }

    /** The type that a name stands for, or null. */
    public @Nullable GlslType type(Name name) {
        Symbol symbol = checker.scopes().find(name);
        if (symbol instanceof Symbol.TypeName named) {
            return named.type();
        }
        String text = name.text();
        if (symbol != null
                || !text.startsWith(RESERVED_PREFIX)
                || !(text.endsWith("Parameters") || text.endsWith("Products"))) {
            return null;
        }
        boolean present =
                checker.dialect().has(text.startsWith("gl_DepthRange") ? Feature.OPENGL : Feature.COMPATIBILITY);
        return present ? FixedFunctionState.structure(text) : null;
    }

    public GlslType unknownType(Token name) {
        List<String> known = new ArrayList<>(checker.scopes().names(symbol -> symbol instanceof Symbol.TypeName));
        known.addAll(Keywords.words());
        reportUnknown(name, name.describe() + " is not a type", known);
        return Special.ERROR;
    }

    /** Reports a name the first time that it fails to resolve. */
    void reportUnknown(Token name, String message, List<String> candidates) {
        if (!checker.scopes().isExcused(name.name())) {
            checker.scopes().excuse(name.name());
            checker.log()
                    .error(
                            name.position(),
                            checker.explainUnavailable(name.name())
                                    .orElseGet(() -> message + Spelling.suggestion(name.text(), candidates)));
        }
    }

    public Expression use(Token name) {
        Symbol symbol = checker.scopes().find(name.name());
        if (symbol instanceof Symbol.Value value) {
            return use(value.variable(), name.position());
        }
        if (symbol instanceof Symbol.BlockMember member) {
            return checker.selections().member(use(member.block(), name.position()), member.index(), name.position());
        }
        if (symbol != null) {
            return checker.invalid(name.position(), name.describe() + " is not a variable");
        }
        GlslVariable builtIn = predeclared(name.text(), name.position());
        if (builtIn == null) {
            reportMissingVariable(name);
            return new Expression.Invalid(name.position());
        }
        checker.redeclarations().checkUse(builtIn, name.position());
        return use(builtIn, name.position());
    }

    Expression use(GlslVariable variable, long position) {
        variable.markUsed();
        if (variable.type() == Special.ERROR) {
            return new Expression.Invalid(position);
        }
        boolean shared =
                variable.storage() == GlslVariable.Storage.BUFFER || variable.storage() == GlslVariable.Storage.SHARED;
        Traits traits = new Traits(
                variable.constancy(),
                shared ? Traits.GUARDED : 0,
                checker.precisions().of(variable));
        return new Expression.Use(variable.type(), position, traits, variable);
    }

    /** The built-in variable of a name in this stage and dialect, or null. */
    public @Nullable GlslVariable predeclared(String name, long position) {
        GlslVariable variable = predeclared.get(name);
        if (variable != null || !name.startsWith(RESERVED_PREFIX)) {
            return variable;
        }
        for (Predeclared entry : StageVariables.named(name)) {
            if (entry.stages().contains(checker.dialect().stage()) && missingFeature(entry) == null) {
                variable = entry.instantiate(position);
                predeclared.put(name, variable);
                checker.unit().globals().add(variable);
                return variable;
            }
        }
        return null;
    }

    private @Nullable Feature missingFeature(Predeclared entry) {
        boolean openGlOnly = entry.name().equals("gl_VertexID") || entry.name().startsWith("gl_InstanceID");
        Dialect dialect = checker.dialect();
        if (openGlOnly && !dialect.has(Feature.OPENGL)) {
            return Feature.OPENGL;
        }
        return dialect.has(entry.feature()) ? null : entry.feature();
    }

    private void reportMissingVariable(Token name) {
        List<String> known = new ArrayList<>(checker.scopes()
                .names(symbol -> symbol instanceof Symbol.Value || symbol instanceof Symbol.BlockMember));
        String message = name.describe() + " is not declared";
        if (name.text().startsWith(RESERVED_PREFIX)) {
            List<Predeclared> meanings = StageVariables.named(name.text());
            known = meanings.isEmpty() ? StageVariables.names() : List.of();
            Stage stage = checker.dialect().stage();
            message = meanings.stream()
                    .filter(entry -> entry.stages().contains(stage))
                    .map(this::missingFeature)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .map(feature -> checker.dialect().explain(feature, name.describe()))
                    .orElse(
                            meanings.isEmpty()
                                    ? message
                                    : name.describe() + " does not exist in a " + Stages.describe(stage));
        }
        reportUnknown(name, message, known);
    }
}
