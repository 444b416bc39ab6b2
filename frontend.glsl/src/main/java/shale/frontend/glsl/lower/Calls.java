package shale.frontend.glsl.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import shale.frontend.glsl.builtin.Overload;
import shale.frontend.glsl.tree.Expression;
import shale.frontend.glsl.tree.GlslFunction;
import shale.frontend.glsl.tree.GlslVariable;
import shale.frontend.glsl.type.Declaration;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Numeric;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.Special;
import shale.ir.api.build.StructuredBuilder;

/** Passes arguments, inlines the shader's functions, and hands each built-in one to the part that knows it. */
final class Calls {
    private final Lowering lowering;
    private final StructuredBuilder builder;

    Calls(Lowering lowering) {
        this.lowering = lowering;
        builder = lowering.builder;
    }

    Datum call(Expression.Call call) {
        List<Declaration> parameters = call.callee().parameters();
        List<Datum> arguments = new ArrayList<>(parameters.size());
        List<Place> targets = new ArrayList<>(parameters.size());
        boolean builtIn = call.callee() instanceof Overload;
        for (int i = 0; i < parameters.size(); i++) {
            Declaration parameter = parameters.get(i);
            Expression argument = call.arguments().get(i);
            boolean writes = parameter.qualifiers().hasAny(Qualifier.mask(Qualifier.OUT, Qualifier.INOUT));
            boolean inPlace = builtIn && (parameter.has(Qualifier.INOUT) || (i == 0 && isInterpolation(call)));
            Place target = writes || inPlace ? lowering.expressions.place(argument) : new Place.Held(Datum.nothing());
            targets.add(target);
            if (inPlace || parameter.has(Qualifier.OUT)) {
                arguments.add(inPlace ? new Datum.Located(target) : Datum.nothing());
            } else if (writes) {
                arguments.add(
                        converted(lowering.places.load(target, argument.type()), argument.type(), parameter.type()));
            } else {
                arguments.add(
                        builtIn
                                        && argument.traits().isConstant()
                                        && !((Overload) call.callee())
                                                .function()
                                                .folds()
                                ? lowering.places.constant(argument.type(), lowering.scalars(argument))
                                : lowering.expressions.value(argument));
            }
        }
        lowering.expressions.begin(call);
        Datum result = call.callee() instanceof Overload overload
                ? new BuiltInCall(lowering, overload, arguments).lower()
                : inline(((GlslFunction) call.callee()).implementation(), arguments);
        for (int i = 0; i < parameters.size(); i++) {
            Declaration parameter = parameters.get(i);
            if (parameter.has(Qualifier.OUT) || (parameter.has(Qualifier.INOUT) && !builtIn)) {
                Expression argument = call.arguments().get(i);
                lowering.expressions.write(
                        argument, targets.get(i), converted(arguments.get(i), parameter.type(), argument.type()));
            }
        }
        return result;
    }

    private static boolean isInterpolation(Expression.Call call) {
        return call.callee().name().startsWith("interpolateAt");
    }

    private Datum converted(Datum value, GlslType from, GlslType to) {
        return from instanceof Numeric source && to instanceof Numeric target
                ? new Constructions(builder).convert(value, source.scalar(), target.scalar())
                : value;
    }

    /** Leaves the last value of each {@code out} and {@code inout} parameter in the list of arguments. */
    Datum inline(GlslFunction function, List<Datum> arguments) {
        GlslFunction.Definition definition = Objects.requireNonNull(function.definition());
        List<GlslVariable> parameters = definition.parameters();
        for (int i = 0; i < parameters.size(); i++) {
            lowering.statements.bind(parameters.get(i), parameters.get(i).has(Qualifier.OUT) ? null : arguments.get(i));
        }
        GlslType type = function.result();
        Place result = type == Special.VOID
                ? new Place.Held(Datum.nothing())
                : lowering.places.allocate(function.name(), type);
        long position = builder.position();
        lowering.statements.lower(
                definition.body(),
                new Statements.Exits(null, null, builder.beginScope(), result, function.declaration()));
        builder.endScope();
        builder.setPosition(position);
        for (int i = 0; i < parameters.size(); i++) {
            GlslVariable parameter = parameters.get(i);
            if (parameter.qualifiers().hasAny(Qualifier.mask(Qualifier.OUT, Qualifier.INOUT))) {
                arguments.set(i, lowering.places.load(lowering.placeOf(parameter), parameter.type()));
            }
        }
        return lowering.places.load(result, type);
    }
}
