package shale.opt.memory;

import java.util.List;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Attribute;
import shale.ir.api.Builder;
import shale.ir.api.Constant;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.Placement;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.ir.api.Space;
import shale.ir.api.Variable;
import shale.ir.api.service.IrProperties;
import shale.ir.api.service.Pass;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;
import shale.ir.core.variable.Scalars;

/**
 * Makes constant data of a local array that is filled with constants before it is read, and drops the stores to local
 * and shared variables that are never read.
 *
 * <pre>
 * local a; a[0] = 3; a[1] = 5; x = a[i]
 * constant a = (3, 5); x = a[i]
 * </pre>
 */
@Component
public final class Tables implements Pass {
    /** A table may have unwritten scalars, but not so many that it dwarfs the code. */
    private static final int SCALARS_PER_STORE = 16;

    @Override
    public PassInfo info() {
        return PassInfo.named("opt.tables", "Turns arrays of constants into constant data, and drops unread arrays.")
                .after("opt.unroll")
                .before(IrProperties.OFFSETS)
                .build();
    }

    @Override
    public void run(Shader shader, PassContext context) {
        for (Space space : List.of(Space.LOCAL, Space.SHARED)) {
            for (Accesses accesses : Accesses.in(shader, space)) {
                if (accesses.reads().isEmpty()) {
                    accesses.stores().forEach(Instruction::remove);
                } else if (space == Space.LOCAL && isTable(accesses)) {
                    makeConstant(shader, accesses);
                }
            }
        }
    }

    private static boolean isTable(Accesses accesses) {
        List<Intrinsic> stores = accesses.stores();
        if (Scalars.count(accesses.variable().type()) > (long) SCALARS_PER_STORE * stores.size() || stores.isEmpty()) {
            return false;
        }
        Intrinsic last = stores.get(stores.size() - 1);
        for (Intrinsic store : stores) {
            if (store.block() != last.block()
                    || !(store.operand(Role.DATA) instanceof Constant)
                    || Scalars.choices(store.deref()) != 1) {
                return false;
            }
        }
        return accesses.reads().stream().allMatch(last::dominates);
    }

    private static void makeConstant(Shader shader, Accesses accesses) {
        Variable local = accesses.variable();
        long[] scalars = new long[Scalars.count(local.type())];
        for (Intrinsic store : accesses.stores()) {
            Constant data = (Constant) store.operand(Role.DATA);
            int first = Scalars.first(store.deref());
            for (int mask = store.get(Attribute.WRITE_MASK); first >= 0 && mask != 0; mask &= mask - 1) {
                int component = Integer.numberOfTrailingZeros(mask);
                scalars[first + component] = data.bits(component);
            }
            store.remove();
        }
        Variable table = shader.addVariable(local.name(), Space.CONSTANT, local.type(), Placement.INTERNAL);
        table.setInitializer(scalars);
        table.setPosition(local.position());
        Builder builder = new Builder(shader);
        accesses.roots().forEach(root -> root.replaceWith(builder.before(root).deref(table)));
        accesses.reads().forEach(shader.changes()::add);
    }
}
