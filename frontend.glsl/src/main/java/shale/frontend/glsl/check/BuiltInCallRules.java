package shale.frontend.glsl.check;

import java.util.List;
import shale.frontend.glsl.builtin.BuiltinFunction;
import shale.frontend.glsl.builtin.ImageFunction;
import shale.frontend.glsl.builtin.MemoryFunction;
import shale.frontend.glsl.builtin.Overload;
import shale.frontend.glsl.builtin.ScanFunction;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.language.Log;
import shale.frontend.glsl.tree.Expression;
import shale.frontend.glsl.tree.GlslVariable;
import shale.frontend.glsl.type.Declaration;
import shale.frontend.glsl.type.Numeric;
import shale.frontend.glsl.type.Qualifier;
import shale.ir.api.service.Environment;

/** What some built-in functions ask of their arguments beyond types. */
final class BuiltInCallRules {
    private BuiltInCallRules() {}

    static void check(Checker checker, Overload overload, List<Expression> arguments, long position) {
        BuiltinFunction function = overload.function();
        if (function.folds()) {
            return;
        }
        for (int i = 0; i < arguments.size(); i++) {
            checkConstant(checker, overload, overload.parameters().get(i), arguments.get(i));
        }
        if (function instanceof ImageFunction image && image != ImageFunction.SUBPASS_LOAD) {
            checkImage(checker, image, arguments.get(0), position);
        } else if (function instanceof MemoryFunction
                && !arguments.isEmpty()
                && arguments.get(0).type() instanceof Numeric) {
            checkAtomicMemory(checker.log(), arguments.get(0));
        } else if (overload.name().startsWith("interpolateAt")) {
            checkInterpolant(checker, arguments.get(0));
        }
    }

    private static void checkConstant(Checker checker, Overload overload, Declaration parameter, Expression argument) {
        boolean offset = parameter.name().equals("offset");
        if (!parameter.has(Qualifier.CONST) && !(offset && !checker.dialect().has(Feature.GPU_SHADER5))) {
            return;
        }
        if (argument.traits().isRuntime() || (!offset && !argument.traits().isConstant())) {
            checker.log().error(argument.position(), "this argument of '" + overload.name() + "' must be a constant");
        } else if (parameter.name().equals("comp")
                && Long.compareUnsigned(checker.constants().integer(argument), 3) > 0) {
            checker.log().error(argument.position(), "the component to gather must be 0, 1, 2 or 3");
        } else if (overload.function() instanceof ScanFunction
                && Long.bitCount(checker.constants().integer(argument)) != 1) {
            checker.log().error(argument.position(), "the size of a cluster must be a power of two");
        }
    }

    private static void checkImage(Checker checker, ImageFunction function, Expression image, long position) {
        long qualifiers = Selections.memoryQualifiers(image);
        boolean reads = function == ImageFunction.LOAD || function.isAtomic();
        boolean writes = function == ImageFunction.STORE || function.isAtomic();
        long forbidden = (reads ? Qualifier.WRITEONLY.bit() : 0) | (writes ? Qualifier.READONLY.bit() : 0);
        if ((qualifiers & forbidden) != 0) {
            checker.log()
                    .error(
                            position,
                            "'" + function + "' cannot take an image that is '"
                                    + Qualifier.first(qualifiers & forbidden) + "'");
        }
        GlslVariable root = image.root();
        String format = root == null ? "" : root.qualifiers().format();
        if (function.isAtomic()
                && !format.isEmpty()
                && !format.startsWith("r32")
                && checker.dialect().environment() == Environment.VULKAN) {
            checker.log().error(position, "'" + function + "' needs an image of format r32i, r32ui or r32f");
        }
    }

    private static void checkAtomicMemory(Log log, Expression memory) {
        GlslVariable root = memory.root();
        if (root != null
                && root.storage() != GlslVariable.Storage.BUFFER
                && root.storage() != GlslVariable.Storage.SHARED) {
            log.error(memory.position(), "an atomic function works only on buffer and shared variables");
        }
    }

    private static void checkInterpolant(Checker checker, Expression interpolant) {
        GlslVariable root = interpolant.root();
        if (root == null || root.storage() != GlslVariable.Storage.INPUT || root.builtIn() != null) {
            checker.log().error(interpolant.position(), "only an input of the shader can be interpolated");
        } else if (interpolant instanceof Expression.Swizzle) {
            checker.dialect().require(Feature.ENHANCED_LAYOUTS, interpolant.position(), "interpolating a swizzle");
        }
    }
}
