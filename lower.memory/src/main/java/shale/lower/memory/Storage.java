package shale.lower.memory;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import shale.ir.api.Shader;
import shale.ir.api.Space;
import shale.ir.api.Variable;
import shale.ir.api.service.Target;
import shale.ir.api.source.CompileException;
import shale.ir.api.type.Type;

/** Gives each shared, local and constant variable that is used a layout and a place. */
final class Storage {
    private final Shader shader;
    private final int sharedLimit;
    private final int[] offsets;
    private final int[] extents;
    private int constantBytes;

    Storage(Shader shader, Target target, Set<Variable> used) {
        this.shader = shader;
        sharedLimit = target.limit(Target.SHARED_BYTES, Integer.MAX_VALUE);
        offsets = new int[shader.variableCount()];
        extents = new int[shader.variableCount()];
        List<Variable> owned = new ArrayList<>();
        for (Variable variable : used) {
            if (isOwned(variable)) {
                checked(variable, unplaced -> unplaced.setType(Layouts.layOut(unplaced.type())));
                owned.add(variable);
            } else {
                long size = Layouts.size(variable.type());
                extents[variable.id()] = size > Integer.MAX_VALUE ? 0 : (int) size;
            }
        }
        // In this order, each variable gets the alignment that its size allows with no padding.
        owned.sort(Comparator.comparingInt(variable -> -Layouts.bestAlignment(variable.type())));
        constantBytes = shader.constantData().length;
        owned.forEach(variable -> checked(variable, this::place));
        byte[] data = Arrays.copyOf(shader.constantData(), constantBytes);
        for (Variable variable : owned) {
            if (variable.space() == Space.CONSTANT) {
                Layouts.write(
                        variable.type(), Objects.requireNonNull(variable.initializer()), 0, data, offset(variable));
            }
        }
        shader.setConstantData(data);
    }

    private void checked(Variable variable, Consumer<Variable> step) {
        try {
            step.accept(variable);
        } catch (ArithmeticException e) {
            throw error(variable, "is too large: memory of its kind must stay under 2 GiB");
        }
    }

    /** Whether the compiler, not the application, decides where a variable is. */
    static boolean isOwned(Variable variable) {
        return variable.space() == Space.SHARED
                || variable.space() == Space.LOCAL
                || variable.space() == Space.CONSTANT;
    }

    int offset(Variable variable) {
        return offsets[variable.id()];
    }

    /** The variable's size, or 0 if that is not known. */
    int extent(Variable variable) {
        return extents[variable.id()];
    }

    private void place(Variable variable) {
        Type type = variable.type();
        int offset = Layouts.align(bytesIn(variable.space()), type);
        int end = Math.toIntExact(offset + Layouts.size(type));

        offsets[variable.id()] = offset;
        extents[variable.id()] = end - offset;
        if (variable.space() == Space.LOCAL) {
            shader.setScratchBytes(end);
        } else if (variable.space() == Space.CONSTANT) {
            constantBytes = end;
        } else if (end > sharedLimit) {
            throw error(variable, "takes shared memory to " + end + " bytes; the target has " + sharedLimit);
        } else {
            shader.setSharedBytes(end);
        }
    }

    private int bytesIn(Space space) {
        if (space == Space.CONSTANT) {
            return constantBytes;
        }
        return space == Space.SHARED ? shader.sharedBytes() : shader.scratchBytes();
    }

    private CompileException error(Variable variable, String problem) {
        return new CompileException(
                shader.sources().locate(variable.position()), "'" + variable.name() + "' " + problem);
    }
}
