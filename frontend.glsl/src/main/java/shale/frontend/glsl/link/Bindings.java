package shale.frontend.glsl.link;

import java.util.HashMap;
import java.util.Map;
import shale.frontend.glsl.tree.GlslVariable;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Opaque;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.Qualifiers;
import shale.frontend.glsl.type.Special;
import shale.ir.api.service.Environment;

/**
 * Gives every descriptor of a program a set and a binding, the same in all stages. OpenGL numbers each kind of resource
 * on its own, so there each kind gets a set.
 */
public final class Bindings {
    /** The kinds, in the order of their sets under OpenGL. */
    public enum Kind {
        UNIFORM_BLOCK,
        STORAGE_BLOCK,
        TEXTURE,
        IMAGE,
        ATOMIC_COUNTER;

        public static Kind of(GlslType element, GlslVariable variable) {
            if (element instanceof Opaque opaque) {
                return opaque.isStorageImage() ? IMAGE : TEXTURE;
            }
            if (element == Special.ATOMIC_COUNTER) {
                return ATOMIC_COUNTER;
            }
            return variable.storage() == GlslVariable.Storage.BUFFER ? STORAGE_BLOCK : UNIFORM_BLOCK;
        }
    }

    /** A set and a binding, and whether the shader left the binding to the compiler. */
    public record Slot(int set, int binding, boolean assigned) {}

    private final boolean openGl;
    private final Map<Long, Kind> taken = new HashMap<>();
    private final Map<String, Slot> assigned = new HashMap<>();
    private final Map<Integer, Integer> nextFree = new HashMap<>();

    Bindings(Environment environment) {
        openGl = environment == Environment.OPENGL;
    }

    /** Keeps an explicit binding from being assigned to anything else. */
    void reserve(GlslVariable variable) {
        if (variable.has(Qualifier.BINDING)) {
            Kind kind = Kind.of(variable.type().innermost(), variable);
            taken.putIfAbsent(
                    key(set(kind, variable.qualifiers()), variable.qualifiers().value(Qualifier.BINDING, 0)), kind);
        }
    }

    private int set(Kind kind, Qualifiers qualifiers) {
        return openGl || kind == Kind.ATOMIC_COUNTER ? kind.ordinal() : qualifiers.value(Qualifier.SET, 0);
    }

    private static long key(int set, int binding) {
        return (long) set << Integer.SIZE | binding;
    }

    /** A binding that another kind of resource already has is OpenGL's habit, unless a set is named: it is moved. */
    public Slot slot(Kind kind, String name, Qualifiers qualifiers) {
        int set = set(kind, qualifiers);
        int binding = qualifiers.value(Qualifier.BINDING, -1);
        if (binding >= 0 && (qualifiers.has(Qualifier.SET) || taken.get(key(set, binding)) == kind)) {
            return new Slot(set, binding, false);
        }
        return assigned.computeIfAbsent(kind.name().concat(name), unused -> {
            int free = nextFree.getOrDefault(set, 0);
            while (taken.containsKey(key(set, free))) {
                free++;
            }
            nextFree.put(set, free + 1);
            return new Slot(set, free, true);
        });
    }
}
