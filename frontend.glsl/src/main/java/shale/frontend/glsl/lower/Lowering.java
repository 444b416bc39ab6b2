package shale.frontend.glsl.lower;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.language.Limit;
import shale.frontend.glsl.language.Log;
import shale.frontend.glsl.link.LinkedStage;
import shale.frontend.glsl.link.Program;
import shale.frontend.glsl.tree.ConstantEvaluator;
import shale.frontend.glsl.tree.Expression;
import shale.frontend.glsl.tree.GlslVariable;
import shale.frontend.glsl.tree.Unit;
import shale.frontend.glsl.type.Numeric;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.Qualifiers;
import shale.ir.api.Constant;
import shale.ir.api.Shader;
import shale.ir.api.Stage;
import shale.ir.api.Value;
import shale.ir.api.build.StructuredBuilder;
import shale.ir.api.service.FrontendContext;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.SpecExpression;
import shale.ir.core.library.SpecExpressions;

/** The state of lowering one stage, or the constant expressions of one unit, and the way to each part of the work. */
public final class Lowering implements ConstantEvaluator {
    final Log log;
    final Shader shader;
    final StructuredBuilder builder;
    final Places places;
    final Expressions expressions;
    final Statements statements;
    final Calls calls;
    final Exactness exactness = new Exactness();

    /** There is no recursion, so a variable has one place at a time. */
    final Map<GlslVariable, Place> bindings = new HashMap<>();

    private final Unit unit;
    private final FrontendContext context;
    private @Nullable Lowering evaluator;
    private int nesting;
    private int work;

    private Lowering(Stage stage, Unit unit, Log log, FrontendContext context, boolean folding) {
        this.unit = unit;
        this.log = log;
        this.context = context;
        shader = new Shader(stage, log.files());
        builder = new StructuredBuilder(shader, folding);
        places = new Places(builder, log);
        expressions = new Expressions(this);
        statements = new Statements(this);
        calls = new Calls(this);
    }

    /** Evaluates constants by building them in a shader of its own, which folds them. */
    public static Lowering evaluator(Unit unit, Log log, FrontendContext context) {
        return new Lowering(Stage.COMPUTE, unit, log, context, true);
    }

    public static Shader lower(LinkedStage stage, Program program, FrontendContext context) {
        Lowering lowering =
                new Lowering(stage.stage(), stage.units().get(0), stage.log(), context, context.optimizing());
        new Globals(lowering, stage).declare(program);
        lowering.calls.inline(stage.main(), List.of());
        lowering.exactness.apply(lowering.shader);
        return lowering.shader;
    }

    @Override
    public long[] evaluate(Expression constant) {
        LongStream.Builder scalars = LongStream.builder();
        work = 0;
        expressions
                .value(constant)
                .forEach(value -> Arrays.stream(((Constant) value).components()).forEach(scalars));
        return scalars.build().toArray();
    }

    @Override
    public @Nullable SpecExpression symbolic(Expression specialized) {
        SpecExpression expression = SpecExpressions.of(expressions.index(specialized), 0);
        log.enforce(Limit.SPECIALIZED_SIZE, work, specialized.position());
        work = 0;
        return expression;
    }

    /** The scalars of a constant expression, whether or not this shader's builder folds. */
    long[] scalars(Expression constant) {
        if (evaluator == null) {
            evaluator = evaluator(unit, log, context);
        }
        return evaluator.evaluate(constant);
    }

    List<SpecExpression> workgroupSize(Qualifiers layout) {
        List<SpecExpression> size = new ArrayList<>();
        for (int axis = 0; axis < 3; axis++) {
            int fixed = layout.value(Qualifier.LOCAL_SIZES.get(axis), 1);
            int id = layout.value(Qualifier.LOCAL_SIZE_IDS.get(axis), -1);
            size.add(
                    id < 0
                            ? new SpecExpression.Literal(32, fixed)
                            : new SpecExpression.Parameter(id, "", BaseType.UINT, 32, fixed));
        }
        return size;
    }

    /** Where the extension is on, any index may be non-uniform. Divergence analysis finds the ones that are not. */
    boolean allowsNonUniform() {
        return unit.dialect().has(Feature.NONUNIFORM);
    }

    Place placeOf(GlslVariable variable) {
        Place place = bindings.get(variable.canonical());
        return place != null ? place : new Place.Held(constant(variable));
    }

    /** The value of a constant, which needs no declaration to have run. */
    Datum constant(GlslVariable variable) {
        long[] scalars = variable.value();
        if (variable.has(Qualifier.CONSTANT_ID) && scalars != null && variable.type() instanceof Numeric type) {
            int id = variable.qualifiers().value(Qualifier.CONSTANT_ID, 0);
            return new Datum.Plain(builder.specValue(new SpecExpression.Parameter(
                    id, variable.name(), type.scalar().base(), type.bitSize(), scalars[0])));
        }
        if (scalars != null) {
            return places.constant(variable.type(), scalars);
        }
        Expression initializer = variable.initializer();
        return initializer != null
                ? expressions.value(initializer)
                : new Datum.Plain(builder.vector(workgroupSize(unit.inputLayout()).stream()
                        .map(builder::specValue)
                        .toArray(Value[]::new)));
    }

    /** Begins an expression or a statement. Each is matched by {@link #leave}. */
    void enter(long position) {
        log.enforce(Limit.INLINED_SIZE, Math.max(++work, shader.valueCount() / 2), position);
        log.enforce(Limit.INLINED_NESTING, ++nesting, position);
        if (work % 4096 == 0) {
            context.checkCancelled();
        }
    }

    void leave() {
        nesting--;
    }

    void moveTo(long position) {
        builder.setPosition(log.resolve(position));
    }
}
