package shale.lower.memory;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.osgi.service.component.annotations.Component;
import shale.ir.api.Builder;
import shale.ir.api.Constant;
import shale.ir.api.Deref;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.ir.api.Space;
import shale.ir.api.Value;
import shale.ir.api.Variable;
import shale.ir.api.opcode.Op;
import shale.ir.api.service.IrProperties;
import shale.ir.api.service.Pass;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.Target;
import shale.ir.api.type.Type;
import shale.ir.core.analysis.Alignment;

/**
 * Replaces derefs by byte offsets and addresses, and gives shared, local and constant variables their places.
 *
 * <pre>
 * x = load_deref lights[i].colour
 * x = load_buffer lights, amul(i, 32) + 16
 * </pre>
 */
@Component
public final class LowerMemory implements Pass {
    private static final int DEFAULT_ACCESS_BYTES = 16;

    @Override
    public PassInfo info() {
        return PassInfo.named("lower.memory", "Lays out memory, and lowers derefs to offsets and addresses.")
                .mandatory()
                .requires(IrProperties.SPECIALIZED, IrProperties.IO_SLOTS)
                .provides(IrProperties.OFFSETS)
                .build();
    }

    @Override
    public void run(Shader shader, PassContext context) {
        if (!context.wants(IrProperties.OFFSETS)) {
            return;
        }
        List<Instruction> work = new ArrayList<>();
        Set<Variable> used = new LinkedHashSet<>();
        shader.body().walk(instruction -> {
            if (instruction instanceof Deref || (instruction instanceof Intrinsic access && access.has(Role.DEREF))) {
                work.add(instruction);
            }
            if (instruction instanceof Deref deref && deref.link() instanceof Deref.Root root) {
                used.add(root.variable());
            }
        });
        lower(shader, work, new Storage(shader, context.target(), used), context.target());
        shader.removeVariables(Storage::isOwned);
    }

    private static void lower(Shader shader, List<Instruction> work, Storage storage, Target target) {
        Builder builder = new Builder(shader);
        Place[] places = new Place[shader.valueCount()];
        int maxBytes = target.limit(Target.ACCESS_BYTES, DEFAULT_ACCESS_BYTES);
        for (Instruction instruction : work) {
            builder.before(instruction);
            if (instruction instanceof Deref deref) {
                Deref parent = deref.parent();
                places[deref.id()] =
                        parent == null ? start(deref, storage) : follow(builder, deref, parent, places[parent.id()]);
            } else if (instruction instanceof Intrinsic access) {
                Place place = places[access.deref().id()];
                if (access.is(IntrinsicOp.ARRAY_LENGTH)) {
                    access.replaceWith(
                            arrayLength(builder, (Type.Array) access.deref().type(), place));
                } else {
                    new Transfer(builder, access, place, maxBytes).lower();
                }
            }
        }
        for (Instruction instruction : work) {
            if (instruction instanceof Deref) {
                instruction.remove();
            }
        }
    }

    private static Place start(Deref deref, Storage storage) {
        if (!(deref.link() instanceof Deref.Root root)) {
            return new Place(Space.GLOBAL, null, deref.operand(0), 0, 0, 0);
        }
        Variable variable = root.variable();
        deref.setType(variable.type());
        int offset = storage.offset(variable);
        Value resource = variable.space().isBuffer() ? deref.operand(0) : null;
        return new Place(variable.space(), resource, null, offset, offset, storage.extent(variable));
    }

    private static Place follow(Builder builder, Deref deref, Deref parent, Place from) {
        if (deref.link() instanceof Deref.Cast) {
            return from;
        }
        deref.setType(Deref.typeAfter(deref.link(), parent.type()));
        if (deref.link() instanceof Deref.Member member) {
            return from.plus(
                    ((Type.Struct) parent.type()).members().get(member.index()).offset());
        }
        long stride = Alignment.stride(deref);
        if (deref.index() instanceof Constant index) {
            return from.plus(index.signed(0) * stride);
        }
        if (from.space() != Space.GLOBAL) {
            return from.plus(builder, builder.op(Op.AMUL, deref.index(), builder.int32(stride)));
        }
        return from.plus(builder, globalDistance(builder, deref, parent, stride));
    }

    /** Within something that has a size, the distance is positive and small, which is cheaper to compute. */
    private static Value globalDistance(Builder builder, Deref deref, Deref parent, long stride) {
        long size = deref.link() instanceof Deref.Element ? Layouts.size(parent.type()) : 0;
        if (size > 0 && size <= Integer.MAX_VALUE) {
            return builder.op(Op.U2U, 64, builder.op(Op.IMUL, deref.index(), builder.int32(stride)));
        }
        Value index = builder.op(Op.I2I, 64, deref.index());
        return builder.op(Op.IMUL, index, builder.integerLike(index, stride));
    }

    private static Value arrayLength(Builder builder, Type.Array array, Place place) {
        Value resource = Objects.requireNonNull(place.resource(), "only a buffer knows its size");
        Value size = builder.emit(Intrinsic.of(IntrinsicOp.BUFFER_SIZE).with(Role.RESOURCE, resource), 32, 1);
        Value bytes = builder.op(Op.USUB_SAT, size, place.address(builder, 0));
        return builder.op(Op.UDIV, bytes, builder.int32(Math.max(1, array.stride())));
    }
}
