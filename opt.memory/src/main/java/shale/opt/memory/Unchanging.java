package shale.opt.memory;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Attribute;
import shale.ir.api.Effect;
import shale.ir.api.Intrinsic;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.ir.api.Variable;
import shale.ir.api.service.IrProperties;
import shale.ir.api.service.Option;
import shale.ir.api.service.Pass;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;
import shale.ir.api.type.Access;

/**
 * Marks loads from memory that nothing writes while the shader runs, which can then be numbered, moved and cached.
 * Without {@code restrict}, a {@code readonly} buffer may still be written through another binding.
 *
 * <pre>
 * x = load_buffer b, 0                       // in a shader that writes no buffer
 * x = load_buffer b, 0, access=unchanging
 * </pre>
 */
@Component
public final class Unchanging implements Pass {
    private static final String TRUST_READ_ONLY = "trust-readonly";

    @Override
    public PassInfo info() {
        return PassInfo.named("opt.unchanging", "Marks loads from buffers and images that the shader cannot write.")
                .after(IrProperties.OFFSETS)
                .option(Option.ofBoolean(
                        TRUST_READ_ONLY, false, "Assume that no other binding writes what a readonly one reads."))
                .provides(IrProperties.TUNED)
                .build();
    }

    @Override
    public void run(Shader shader, PassContext context) {
        List<Intrinsic> loads = new ArrayList<>();
        Set<Variable> written = new HashSet<>();
        // Address stores, and writes through variables that may alias others.
        List<Intrinsic> wild = new ArrayList<>();
        shader.body().walk(instruction -> {
            if (!(instruction instanceof Intrinsic access) || !Site.isExternal(access.space())) {
                return;
            }
            if (access.has(Role.DATA)) {
                written.add(variableOf(access));
                if (!isRestricted(access)) {
                    wild.add(access);
                }
            } else if (access.effect() == Effect.READS && (access.get(Attribute.ACCESS) & Access.COHERENT) == 0) {
                loads.add(access);
            }
        });
        int trusted = context.booleanOption(TRUST_READ_ONLY) ? Access.READ_ONLY : Access.NONE;
        for (Intrinsic load : loads) {
            if ((load.get(Attribute.ACCESS) & trusted) != 0
                    || (!written.contains(variableOf(load)) && (wild.isEmpty() || isRestricted(load)))) {
                load.set(Attribute.ACCESS, load.get(Attribute.ACCESS) | Access.UNCHANGING);
            }
        }
    }

    private static @Nullable Variable variableOf(Intrinsic access) {
        if (access.has(Role.DEREF)) {
            return access.deref().variable();
        }
        return access.has(Role.RESOURCE) ? access.variable() : null;
    }

    private static boolean isRestricted(Intrinsic access) {
        return variableOf(access) != null && (access.get(Attribute.ACCESS) & Access.RESTRICT) != 0;
    }
}
