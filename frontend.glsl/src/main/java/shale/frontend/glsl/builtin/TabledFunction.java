package shale.frontend.glsl.builtin;

import java.util.ArrayList;
import java.util.List;

/** A built-in function whose overloads follow from a few {@link Form}s. */
public sealed interface TabledFunction extends BuiltinFunction
        permits FloatFunction,
                VectorFunction,
                IntegerFunction,
                PackingFunction,
                MemoryFunction,
                SubgroupFunction,
                ScanFunction,
                FragmentFunction {
    List<Form> forms();

    @Override
    default List<Overload> overloads() {
        List<Overload> overloads = new ArrayList<>();
        for (Form form : forms()) {
            form.expand(this, overloads);
        }
        return overloads;
    }
}
