package shale.frontend.glsl.check;

import java.util.Optional;
import shale.frontend.glsl.builtin.FunctionLibrary;
import shale.frontend.glsl.language.Dialect;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.language.Log;
import shale.frontend.glsl.preprocess.Name;
import shale.frontend.glsl.preprocess.Names;
import shale.frontend.glsl.tree.ConstantEvaluator;
import shale.frontend.glsl.tree.Expression;
import shale.frontend.glsl.tree.Unit;
import shale.ir.api.Stage;

/** The state of checking one compilation unit, and the way to each family of rules. */
public final class Checker {
    private final Unit unit;
    private final Log log;
    private final Watcher watcher;
    private final Scopes scopes;
    private final Constants constants;
    private final Conversions conversions;
    private final Literals literals;
    private final NameLookup names;
    private final Operators operators;
    private final Assignments assignments;
    private final Selections selections;
    private final Constructors constructors;
    private final Calls calls;
    private final QualifierRules qualifiers;
    private final TypeRules types;
    private final Precisions precisions;
    private final DefaultLayouts defaults;
    private final Blocks blocks;
    private final Redeclarations redeclarations;
    private final Variables variables;
    private final Functions functions;

    public Checker(
            Unit unit,
            Log log,
            Names spellings,
            FunctionLibrary library,
            ConstantEvaluator evaluator,
            Watcher watcher) {
        this.unit = unit;
        this.log = log;
        this.watcher = watcher;
        scopes = new Scopes(watcher);
        constants = new Constants(evaluator, log);
        conversions = new Conversions(unit.dialect(), log);
        literals = new Literals(unit.dialect(), log);
        names = new NameLookup(this);
        operators = new Operators(this);
        assignments = new Assignments(this);
        selections = new Selections(this);
        constructors = new Constructors(this);
        calls = new Calls(this, library);
        qualifiers = new QualifierRules(this);
        types = new TypeRules(this);
        precisions = new Precisions(this, spellings);
        defaults = new DefaultLayouts(this);
        blocks = new Blocks(this, spellings);
        redeclarations = new Redeclarations(this);
        variables = new Variables(this);
        functions = new Functions(this);
    }

    /** Runs once the directives at the top of the file have settled the dialect. */
    public void begin() {
        if (!dialect().hasStage()) {
            throw log.fatal(
                    unit.position(),
                    "cannot tell the shader's stage; name the file .vert, .frag or .comp, or use --stage or '#pragma shader_stage'");
        }
        if (dialect().stage() == Stage.COMPUTE && !dialect().has(Feature.COMPUTE)) {
            throw log.fatal(unit.position(), dialect().explain(Feature.COMPUTE, "a compute shader"));
        }
    }

    /** Applies the rules that need the whole unit. */
    public void finish() {
        new Interfaces(this).checkFragmentOutputs();
    }

    /** Says what a keyword that this dialect lacks would need. */
    public Optional<String> explainUnavailable(Name name) {
        return Optional.ofNullable(name.keyword())
                .map(keyword -> keyword.missingIn(dialect()))
                .map(feature -> dialect().explain(feature, "'" + name + "'"));
    }

    /** Reports an error, and returns what stands for the faulty expression. */
    Expression invalid(long position, String message) {
        log.error(position, message);
        return new Expression.Invalid(position);
    }

    public Dialect dialect() {
        return unit.dialect();
    }

    public Log log() {
        return log;
    }

    public Watcher watcher() {
        return watcher;
    }

    public Unit unit() {
        return unit;
    }

    Constants constants() {
        return constants;
    }

    Conversions conversions() {
        return conversions;
    }

    public Scopes scopes() {
        return scopes;
    }

    public Literals literals() {
        return literals;
    }

    public NameLookup names() {
        return names;
    }

    public Operators operators() {
        return operators;
    }

    public Assignments assignments() {
        return assignments;
    }

    public Selections selections() {
        return selections;
    }

    public Constructors constructors() {
        return constructors;
    }

    public Calls calls() {
        return calls;
    }

    public QualifierRules qualifiers() {
        return qualifiers;
    }

    public TypeRules types() {
        return types;
    }

    public Precisions precisions() {
        return precisions;
    }

    public DefaultLayouts defaults() {
        return defaults;
    }

    public Blocks blocks() {
        return blocks;
    }

    public Redeclarations redeclarations() {
        return redeclarations;
    }

    public Variables variables() {
        return variables;
    }

    public Functions functions() {
        return functions;
    }
}
