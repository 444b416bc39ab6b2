package shale.opt.memory;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import shale.ir.api.Deref;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.ir.api.Space;
import shale.ir.api.Variable;
import shale.ir.core.variable.Scalars;

/** How a shader uses one local or shared variable. */
final class Accesses {
    private final Variable variable;
    private final List<Deref> roots = new ArrayList<>();
    private final List<Intrinsic> stores = new ArrayList<>();
    private final List<Intrinsic> reads = new ArrayList<>();
    private long selects;

    private Accesses(Variable variable) {
        this.variable = variable;
    }

    /** One for each variable of a space. */
    static Collection<Accesses> in(Shader shader, Space space) {
        Map<Variable, Accesses> all = new LinkedHashMap<>();
        for (Variable variable : shader.variables()) {
            if (variable.space() == space) {
                all.put(variable, new Accesses(variable));
            }
        }
        if (!all.isEmpty()) {
            shader.body().walk(instruction -> {
                Deref deref = instruction instanceof Intrinsic access && access.has(Role.DEREF)
                        ? access.deref()
                        : instruction instanceof Deref link && link.parent() == null ? link : null;
                Accesses accesses = deref == null ? null : all.get(deref.variable());
                if (accesses != null) {
                    accesses.add(instruction);
                }
            });
        }
        return all.values();
    }

    private void add(Instruction instruction) {
        if (!(instruction instanceof Intrinsic access)) {
            roots.add((Deref) instruction);
            return;
        }
        (access.is(IntrinsicOp.STORE_DEREF) ? stores : reads).add(access);
        long choices = Scalars.choices(access.deref());
        selects = Math.max(
                selects,
                choices == 1 ? 0 : choices * Scalars.count(access.deref().type()));
    }

    Variable variable() {
        return variable;
    }

    List<Deref> roots() {
        return roots;
    }

    /** In program order. */
    List<Intrinsic> stores() {
        return stores;
    }

    /** The loads and atomics. */
    List<Intrinsic> reads() {
        return reads;
    }

    /** The most scalars that one dynamically indexed access may touch; 0 if all indices are constants. */
    long selects() {
        return selects;
    }
}
