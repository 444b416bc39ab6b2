package shale.frontend.glsl.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.preprocess.Name;

/** The symbol table. Each name's innermost meaning is one array access away; closing a scope restores what it hid. */
public final class Scopes {
    private record Binding(
            Name name, Symbol symbol, int depth, @Nullable Binding hidden) {}

    private final List<Binding> bindings = new ArrayList<>();
    private final Watcher watcher;
    private final BitSet excused = new BitSet();
    private @Nullable Binding[] innermost = new Binding[256];
    private int depth;

    Scopes(Watcher watcher) {
        this.watcher = watcher;
    }

    public int depth() {
        return depth;
    }

    public boolean isGlobal() {
        return depth == 0;
    }

    /** Opens a scope, and returns the depth that {@link #closeTo} ends it with. */
    public int open() {
        return depth++;
    }

    public void closeTo(int outerDepth) {
        depth = outerDepth;
        while (!bindings.isEmpty() && bindings.get(bindings.size() - 1).depth > depth) {
            Binding binding = bindings.remove(bindings.size() - 1);
            innermost[binding.name.id()] = binding.hidden;
        }
    }

    public @Nullable Symbol find(Name name) {
        Binding binding = binding(name);
        return binding == null ? null : binding.symbol;
    }

    /** The meaning that a name has been given in the innermost scope itself. */
    @Nullable
    Symbol findHere(Name name) {
        Binding binding = binding(name);
        return binding == null || binding.depth != depth ? null : binding.symbol;
    }

    private @Nullable Binding binding(Name name) {
        return name.id() < innermost.length ? innermost[name.id()] : null;
    }

    void bind(Name name, Symbol symbol) {
        if (name.id() >= innermost.length) {
            innermost = Arrays.copyOf(innermost, name.id() * 2);
        }
        Binding binding = new Binding(name, symbol, depth, innermost[name.id()]);
        innermost[name.id()] = binding;
        bindings.add(binding);
        watcher.bound(name, symbol);
    }

    /** Keeps a name from being reported as unknown: it has been already, or its declaration was faulty. */
    public void excuse(Name name) {
        excused.set(name.id());
    }

    boolean isExcused(Name name) {
        return excused.get(name.id());
    }

    /** The visible names whose meaning is of some kind. */
    List<String> names(Predicate<Symbol> wanted) {
        return bindings.stream()
                .filter(binding -> wanted.test(binding.symbol))
                .map(binding -> binding.name.text())
                .toList();
    }
}
