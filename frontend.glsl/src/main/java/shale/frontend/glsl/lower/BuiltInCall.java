package shale.frontend.glsl.lower;

import java.util.List;
import shale.frontend.glsl.builtin.BuiltinFunction;
import shale.frontend.glsl.builtin.FloatFunction;
import shale.frontend.glsl.builtin.FragmentFunction;
import shale.frontend.glsl.builtin.ImageFunction;
import shale.frontend.glsl.builtin.IntegerFunction;
import shale.frontend.glsl.builtin.MemoryFunction;
import shale.frontend.glsl.builtin.Overload;
import shale.frontend.glsl.builtin.PackingFunction;
import shale.frontend.glsl.builtin.ScanFunction;
import shale.frontend.glsl.builtin.SubgroupFunction;
import shale.frontend.glsl.builtin.TextureFunction;
import shale.frontend.glsl.builtin.VectorFunction;
import shale.frontend.glsl.type.Numeric;
import shale.frontend.glsl.type.Scalar;
import shale.ir.api.Builder;
import shale.ir.api.Value;
import shale.ir.api.source.CompileException;

/**
 * One call of a built-in function.
 *
 * @param arguments the value of each parameter; the function puts those of its {@code out} parameters here
 */
record BuiltInCall(Lowering lowering, Overload overload, List<Datum> arguments) {
    Datum lower() {
        BuiltinFunction function = overload.function();
        if (function instanceof FloatFunction floats) {
            return new Datum.Plain(new CommonFunctions(this).floats(floats));
        }
        if (function instanceof VectorFunction vectors) {
            return new VectorFunctions(this).lower(vectors);
        }
        if (function instanceof IntegerFunction integers) {
            return new Datum.Plain(new BitFunctions(this).integers(integers));
        }
        if (function instanceof PackingFunction packing) {
            return new Datum.Plain(new BitFunctions(this).packing(packing));
        }
        if (function instanceof TextureFunction texture) {
            return new Datum.Plain(new TextureFunctions(this).lower(texture));
        }
        if (function instanceof ImageFunction image) {
            return new Datum.Plain(new MemoryFunctions(this).image(image));
        }
        if (function instanceof MemoryFunction memory) {
            return new Datum.Plain(new MemoryFunctions(this).memory(memory));
        }
        LaneFunctions lanes = new LaneFunctions(this);
        if (function instanceof FragmentFunction fragment) {
            return new Datum.Plain(lanes.fragment(fragment));
        }
        return new Datum.Plain(
                function instanceof ScanFunction scan ? lanes.scan(scan) : lanes.subgroup((SubgroupFunction) function));
    }

    Builder builder() {
        return lowering.builder;
    }

    Value value(int index) {
        return arguments.get(index).value();
    }

    boolean has(String parameter) {
        return overload.indexOf(parameter) >= 0;
    }

    Value value(String parameter) {
        return value(overload.indexOf(parameter));
    }

    Value[] values() {
        return arguments.stream().map(Datum::value).toArray(Value[]::new);
    }

    void give(int index, Value value) {
        arguments.set(index, new Datum.Plain(value));
    }

    Scalar scalar(int index) {
        return ((Numeric) overload.parameters().get(index).type()).scalar();
    }

    Numeric result() {
        return (Numeric) overload.result();
    }

    CompileException unsupported(String what) {
        return new CompileException(lowering.shader.sources().locate(builder().position()), what + " is not supported");
    }
}
