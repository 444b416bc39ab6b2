package shale.frontend.spirv;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import shale.ir.api.type.Access;
import shale.isa.spirv.Decoration;
import shale.isa.spirv.Enumerants;
import shale.isa.spirv.Spv;

/** The names and decorations of a module's ids, and of the members of its structures. */
final class Decorations {
    /** Stands for the id itself where a member could be named. */
    static final int WHOLE = -1;

    private record Subject(int id, int member) {}

    private final Map<Subject, Map<Decoration, Integer>> decorations = new HashMap<>();
    private final Map<Subject, String> names = new HashMap<>();

    void add(Statement statement) {
        boolean member = statement.opcode() == Spv.MemberName || statement.opcode() == Spv.MemberDecorate;
        Subject subject = new Subject(statement.get(0), member ? statement.get(1) : WHOLE);
        int rest = member ? 2 : 1;
        if (statement.opcode() == Spv.Name || statement.opcode() == Spv.MemberName) {
            names.put(subject, statement.string(rest));
            return;
        }
        Decoration decoration = Decoration.of(statement.get(rest));
        if (decoration != null) {
            decorations
                    .computeIfAbsent(subject, unseen -> new EnumMap<>(Decoration.class))
                    .put(decoration, statement.get(rest + 1, 0));
        }
    }

    String name(int id, int member) {
        return names.getOrDefault(new Subject(id, member), "");
    }

    Map<Decoration, Integer> of(int id, int member) {
        return decorations.getOrDefault(new Subject(id, member), Map.of());
    }

    Map<Decoration, Integer> of(int id) {
        return of(id, WHOLE);
    }

    boolean has(int id, Decoration decoration) {
        return of(id).containsKey(decoration);
    }

    /** The {@link Access} flags among some decorations. */
    static int access(Map<Decoration, Integer> decorations) {
        int access = 0;
        for (int bit = 0; bit < Enumerants.ACCESS.size(); bit++) {
            access |= decorations.containsKey(Enumerants.ACCESS.get(bit)) ? 1 << bit : 0;
        }
        return access;
    }
}
