package shale.opt.scalar;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Deref;
import shale.ir.api.Placement;
import shale.ir.api.Shader;
import shale.ir.api.SpecValue;
import shale.ir.api.Variable;
import shale.ir.api.service.IrProperties;
import shale.ir.api.service.Pass;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.Phase;
import shale.ir.api.source.Positions;
import shale.ir.api.type.SpecExpression;
import shale.ir.api.type.Type;

/**
 * Fixes each specialization constant at the value that the application gave, or else at its default.
 *
 * <pre>
 * shared float tile[N]; x = imul N, 2
 * shared float tile[64]; x = imul 64, 2
 * </pre>
 */
@Component
public final class Specialize implements Pass {
    @Override
    public PassInfo info() {
        return PassInfo.named("opt.specialize", "Fixes specialization constants in values, arrays and the workgroup.")
                .in(Phase.NORMALIZE)
                .mandatory()
                .provides(IrProperties.SPECIALIZED)
                .build();
    }

    @Override
    public void run(Shader shader, PassContext context) {
        SpecValues values = new SpecValues(shader.sources(), context.state().specialization());
        List<SpecExpression> size = new ArrayList<>();
        for (SpecExpression dimension : shader.workgroupSize()) {
            size.add(new SpecExpression.Literal(32, values.count(dimension, "the workgroup size", Positions.NONE)));
        }
        shader.setWorkgroupSize(size);
        for (Variable variable : shader.variables()) {
            specialize(variable, values);
        }
        shader.body().walk(instruction -> {
            if (instruction instanceof SpecValue value) {
                value.replaceWith(shader.constant(value.bitSize(), values.bits(value.expression(), value.position())));
            } else if (instruction instanceof Deref deref) {
                deref.setType(typeOf(deref, values));
            }
        });
    }

    private static void specialize(Variable variable, SpecValues values) {
        variable.setType(specialized(variable.type(), values, variable.position()));
        if (variable.placement() instanceof Placement.Descriptor old && old.symbolicCount() != null) {
            int count = values.count(old.symbolicCount(), "the length of an array", variable.position());
            variable.setPlacement(
                    new Placement.Descriptor(old.set(), old.binding(), count, null, old.arrayed(), old.attachment()));
        }
    }

    private static Type typeOf(Deref deref, SpecValues values) {
        if (deref.link() instanceof Deref.Root root) {
            return root.variable().type();
        }
        return deref.link() instanceof Deref.Cast
                ? specialized(deref.type(), values, deref.position())
                : Deref.typeAfter(
                        deref.link(), Objects.requireNonNull(deref.parent()).type());
    }

    /** Offsets and strides stay as the default lengths gave them, as Vulkan has it. */
    private static Type specialized(Type type, SpecValues values, long position) {
        if (!isSymbolic(type)) {
            return type;
        }
        if (type instanceof Type.Array array) {
            SpecExpression symbolic = array.symbolicLength();
            int length = symbolic == null ? array.length() : values.count(symbolic, "the length of an array", position);
            return new Type.Array(specialized(array.element(), values, position), length, array.stride());
        }
        Type.Struct struct = (Type.Struct) type;
        List<Type.Member> members = new ArrayList<>();
        for (Type.Member old : struct.members()) {
            members.add(
                    new Type.Member(old.name(), specialized(old.type(), values, position), old.offset(), old.access()));
        }
        return new Type.Struct(struct.name(), members);
    }

    private static boolean isSymbolic(Type type) {
        if (type instanceof Type.Struct struct) {
            for (Type.Member member : struct.members()) {
                if (isSymbolic(member.type())) {
                    return true;
                }
            }
        }
        return type instanceof Type.Array array && (array.symbolicLength() != null || isSymbolic(array.element()));
    }
}
