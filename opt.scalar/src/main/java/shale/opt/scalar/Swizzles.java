package shale.opt.scalar;

import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Builder;
import shale.ir.api.Instruction;
import shale.ir.api.Phi;
import shale.ir.api.Shader;
import shale.ir.api.Swizzle;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.Phase;
import shale.ir.api.service.Rewriter;

/**
 * Takes components from where they were made. It is mandatory, so that any lowering can replace a vector by a {@code
 * vec} of scalars and leave scalar code scalar.
 *
 * <pre>
 * v = vec a, b; x = fneg v.y
 * x = fneg b
 * </pre>
 */
@Component
public final class Swizzles implements Rewriter {
    @Override
    public PassInfo info() {
        return PassInfo.named("opt.swizzle", "Resolves swizzles of vectors, and vectors that rebuild another.")
                .in(Phase.values())
                .mandatory()
                .after("opt.dead-code")
                .build();
    }

    @Override
    public Session open(Shader shader, PassContext context) {
        return Swizzles::rewrite;
    }

    private static boolean rewrite(Instruction instruction, Builder builder) {
        if (!(instruction instanceof Swizzle) && !instruction.is(Op.VEC)) {
            return false;
        }
        if (!instruction.isUsed()) {
            instruction.remove();
            return true;
        }
        Value simpler = instruction instanceof Swizzle swizzle ? resolved(swizzle, builder) : whole(instruction);
        if (simpler != null) {
            instruction.replaceWith(simpler);
        }
        return simpler != null;
    }

    private static @Nullable Value resolved(Swizzle swizzle, Builder builder) {
        Value source = swizzle.source();
        boolean opaque = source instanceof Phi
                || (source instanceof Instruction && !(source instanceof Swizzle) && !source.is(Op.VEC));
        return opaque && !isIdentity(swizzle) ? null : builder.swizzle(source, swizzle.components());
    }

    private static boolean isIdentity(Swizzle swizzle) {
        boolean identity = swizzle.width() == swizzle.source().width();
        for (int i = 0; identity && i < swizzle.width(); i++) {
            identity = swizzle.component(i) == i;
        }
        return identity;
    }

    /** The vector whose components a vec gathers in their own order. */
    private static @Nullable Value whole(Instruction vector) {
        if (!(vector.operand(0) instanceof Swizzle first) || first.source().width() != vector.width()) {
            return null;
        }
        for (int i = 0; i < vector.width(); i++) {
            if (!(vector.operand(i) instanceof Swizzle part
                    && part.source() == first.source()
                    && part.component(0) == i)) {
                return null;
            }
        }
        return first.source();
    }
}
