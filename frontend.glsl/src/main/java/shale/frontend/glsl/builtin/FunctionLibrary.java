package shale.frontend.glsl.builtin;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Finds built-in functions by name. Overloads are spelled out on first use and never change, so compiles share them. */
public final class FunctionLibrary {
    private final Map<String, List<Overload>> overloads = new ConcurrentHashMap<>();

    /** Loaded by the first call in a shader, not when the frontend starts. */
    private static final class Index {
        static final Map<String, BuiltinFunction> BY_NAME = build();

        private static Map<String, BuiltinFunction> build() {
            Map<String, BuiltinFunction> map = new HashMap<>(1024);
            for (List<? extends BuiltinFunction> group : List.<List<? extends BuiltinFunction>>of(
                    List.of(FloatFunction.values()),
                    List.of(VectorFunction.values()),
                    List.of(IntegerFunction.values()),
                    List.of(PackingFunction.values()),
                    List.of(MemoryFunction.values()),
                    List.of(SubgroupFunction.values()),
                    List.of(FragmentFunction.values()),
                    List.of(ImageFunction.values()),
                    ScanFunction.all(),
                    TextureFunction.all())) {
                for (BuiltinFunction function : group) {
                    map.put(function.toString(), function);
                }
            }
            return map;
        }

        private Index() {}
    }

    /** The overloads of a name in all dialects; none if it is not built in. */
    public List<Overload> overloads(String name) {
        List<Overload> known = overloads.get(name);
        if (known != null) {
            return known;
        }
        BuiltinFunction function = Index.BY_NAME.get(name);
        if (function == null) {
            return List.of();
        }
        List<Overload> made = List.copyOf(function.overloads());
        overloads.put(name, made);
        return made;
    }

    public Set<String> names() {
        return Collections.unmodifiableSet(Index.BY_NAME.keySet());
    }
}
