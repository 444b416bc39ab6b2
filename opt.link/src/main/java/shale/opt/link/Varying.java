package shale.opt.link;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Attribute;
import shale.ir.api.Intrinsic;
import shale.ir.api.Placement;
import shale.ir.api.Shader;
import shale.ir.api.Variable;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.Type;
import shale.ir.core.variable.SlotMap;

/** One 32-bit slot between two stages: what declares, writes and reads it. */
final class Varying {
    @Nullable
    Intrinsic store;

    final List<Intrinsic> loads = new ArrayList<>();

    @Nullable
    Part output;

    @Nullable
    Part input;

    /**
     * A slot of a variable.
     *
     * @param index counts the variable's slots
     * @param vector the vector that the slot holds part of
     */
    record Part(Variable variable, int index, Type.Vector vector) {
        /** Declares the slot alone, somewhere else. */
        void declare(Shader shader, int slot) {
            Placement.Slot old = (Placement.Slot) variable.placement();
            Placement.Slot placement = new Placement.Slot(
                    slot / SlotMap.PER_LOCATION, slot % SlotMap.PER_LOCATION, 0, old.interpolation(), old.sampling());
            Type type = new Type.Vector(vector.bitSize() == Long.SIZE ? BaseType.UINT : vector.base(), 32, 1);
            Variable scalar = shader.addVariable(name(), variable.space(), type, placement);
            scalar.setFlags(variable.flags());
            scalar.setPosition(variable.position());
        }

        private String name() {
            if (!variable.type().equals(vector) || vector.bitSize() == Long.SIZE || vector.width() > 4) {
                return variable.name() + "." + index;
            }
            return vector.width() == 1 ? variable.name() : variable.name() + "." + "xyzw".charAt(index);
        }
    }

    Placement.Interpolation interpolation() {
        return loads.get(0).get(Attribute.INTERPOLATION, Placement.Interpolation.class);
    }
}
