package shale.opt.scalar;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Construct;
import shale.ir.api.Instruction;
import shale.ir.api.Jump;
import shale.ir.api.Loop;
import shale.ir.api.Phi;
import shale.ir.api.Shader;
import shale.ir.api.Undefined;
import shale.ir.api.Value;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.Phase;
import shale.ir.api.service.Rewriter;

/**
 * Replaces a phi that can only have one value by that value, and one that repeats another by that phi.
 *
 * <pre>
 * r = if c { yield a } else { yield a }; store r
 * store a
 * </pre>
 */
@Component
public final class TrivialPhis implements Rewriter {
    @Override
    public PassInfo info() {
        return PassInfo.named("opt.phis", "Replaces phis that have only one value or repeat another phi.")
                .in(Phase.values())
                .after("opt.dead-code")
                .build();
    }

    @Override
    public Session open(Shader shader, PassContext context) {
        return (instruction, builder) -> instruction instanceof Construct construct && rewrite(construct);
    }

    private static boolean rewrite(Construct construct) {
        boolean changed = replaceTrivial(construct.results());
        if (construct instanceof Loop loop) {
            changed |= replaceTrivial(loop.parameters());
        }
        return changed || (construct.results().size() > 1 && replaceRepeated(construct));
    }

    private static boolean replaceTrivial(List<Phi> phis) {
        if (phis.isEmpty()) {
            return false;
        }
        boolean changed = false;
        List<? extends Instruction> sources = phis.get(0).sources();
        for (Phi phi : phis) {
            Value only = phi.isUsed() ? onlyValue(phi, sources) : null;
            if (only != null && only.dominates(phi.owner())) {
                phi.replaceUsesWith(only);
                changed = true;
            }
        }
        return changed;
    }

    private static @Nullable Value onlyValue(Phi phi, List<? extends Instruction> sources) {
        Value only = null;
        for (Instruction source : sources) {
            Value value = source.operand(phi.index());
            if (value != phi && !(value instanceof Undefined)) {
                if (only != null && only != value) {
                    return null;
                }
                only = value;
            }
        }
        return only != null ? only : phi.shader().undefined(phi.bitSize(), phi.width());
    }

    private static boolean replaceRepeated(Construct construct) {
        List<Jump> exits = construct.exits();
        if (exits.isEmpty()) {
            return false;
        }
        boolean changed = false;
        @Nullable
        Phi[] table = new Phi[Integer.highestOneBit(construct.results().size()) * 4];
        for (Phi phi : construct.results()) {
            if (!phi.isUsed()) {
                continue;
            }
            int slot = hash(phi, exits) & (table.length - 1);
            Phi other = table[slot];
            while (other != null && !agree(phi, other, exits)) {
                slot = (slot + 1) & (table.length - 1);
                other = table[slot];
            }
            if (other == null) {
                table[slot] = phi;
            } else {
                phi.replaceUsesWith(other);
                changed = true;
            }
        }
        return changed;
    }

    private static int hash(Phi phi, List<Jump> exits) {
        int hash = 0;
        for (Jump exit : exits) {
            hash = (hash + exit.operand(phi.index()).id()) * 0x9e3779b9;
        }
        return hash ^ hash >>> 16;
    }

    private static boolean agree(Phi first, Phi second, List<Jump> exits) {
        for (Jump exit : exits) {
            if (exit.operand(first.index()) != exit.operand(second.index())) {
                return false;
            }
        }
        return true;
    }
}
