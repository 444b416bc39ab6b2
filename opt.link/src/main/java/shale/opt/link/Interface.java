package shale.opt.link;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import shale.ir.api.Attribute;
import shale.ir.api.Constant;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.IntrinsicOp;
import shale.ir.api.Placement;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.ir.api.Space;
import shale.ir.api.Value;
import shale.ir.api.Variable;
import shale.ir.core.variable.SlotMap;

/** The varyings between two stages. */
final class Interface {
    private final Shader producer;
    private final Shader consumer;
    private final Map<Integer, Varying> varyings = new TreeMap<>();

    /** The locations that stay as they are. */
    private final BitSet pinned = new BitSet();

    /** What makes two varyings arrive equal. */
    private record Source(Value data, Placement.Interpolation interpolation) {}

    Interface(Shader producer, Shader consumer) {
        this.producer = producer;
        this.consumer = consumer;
        takeVariables(producer, Space.OUTPUT);
        takeVariables(consumer, Space.INPUT);
        for (Instruction instruction : producer.body()) {
            if (instruction instanceof Intrinsic store && store.is(IntrinsicOp.STORE_OUTPUT)) {
                at(store).store = store;
            }
        }
        consumer.body().walk(instruction -> {
            if (instruction instanceof Intrinsic load
                    && (load.is(IntrinsicOp.LOAD_INPUT) || load.is(IntrinsicOp.INTERPOLATE_INPUT))) {
                at(load).loads.add(load);
            }
        });
    }

    private Varying at(Intrinsic access) {
        return at(access.get(Attribute.LOCATION) * SlotMap.PER_LOCATION + access.get(Attribute.COMPONENT));
    }

    private Varying at(int slot) {
        return varyings.computeIfAbsent(slot, unseen -> new Varying());
    }

    /** Takes a stage's varyings out of its declarations, to which the slots that are left will return. */
    private void takeVariables(Shader shader, Space space) {
        for (Variable variable : shader.variables()) {
            if (isVarying(variable, space)) {
                declare(variable);
            }
        }
        shader.removeVariables(variable -> isVarying(variable, space) && !isFixedFunction(variable));
    }

    private static boolean isVarying(Variable variable, Space space) {
        return variable.space() == space && variable.placement() instanceof Placement.Slot;
    }

    private void declare(Variable variable) {
        SlotMap map = new SlotMap(variable);
        for (int scalar = 0, index = 0; scalar < map.size(); scalar++) {
            int end = map.slot(scalar) + (map.type(scalar).bitSize() == Long.SIZE ? 2 : 1);
            for (int slot = map.slot(scalar); slot < end; slot++) {
                Varying.Part part = new Varying.Part(variable, index++, map.type(scalar));
                if (isFixedFunction(variable)) {
                    pinned.set(slot / SlotMap.PER_LOCATION);
                } else if (variable.space() == Space.OUTPUT) {
                    at(slot).output = part;
                } else {
                    at(slot).input = part;
                }
            }
        }
    }

    /** The fixed-function stages in between know OpenGL's own varyings by name, and may clamp or replace them. */
    private static boolean isFixedFunction(Variable variable) {
        return variable.name().startsWith("gl_");
    }

    void optimize() {
        Map<Source, Varying> live = new LinkedHashMap<>();
        varyings.forEach((slot, varying) -> {
            if (pinned.get(slot / SlotMap.PER_LOCATION)) {
                redeclare(varying, slot);
            } else {
                simplify(varying, live);
            }
        });
        // Hardware chooses how to interpolate for a whole location.
        int location = 0;
        for (Placement.Interpolation interpolation : Placement.Interpolation.values()) {
            int component = SlotMap.PER_LOCATION;
            for (Varying varying : live.values()) {
                if (varying.interpolation() != interpolation) {
                    continue;
                }
                if (component == SlotMap.PER_LOCATION) {
                    location = pinned.nextClearBit(location) + 1;
                    component = 0;
                }
                move(varying, (location - 1) * SlotMap.PER_LOCATION + component++);
            }
        }
    }

    /** Removes a varying that is unread, constant or the same as a live one; otherwise adds it to those. */
    private void simplify(Varying varying, Map<Source, Varying> live) {
        Intrinsic store = varying.store;
        Value data = store == null ? producer.constant(32, 0) : store.operand(Role.DATA);
        if (data instanceof Constant known) {
            varying.loads.forEach(load -> load.replaceWith(consumer.constant(32, known.bits())));
        } else if (!varying.loads.isEmpty()) {
            Varying twin = live.putIfAbsent(new Source(data, varying.interpolation()), varying);
            if (twin == null) {
                return;
            }
            twin.loads.addAll(varying.loads);
        }
        if (store != null) {
            store.remove();
        }
    }

    private void move(Varying varying, int slot) {
        varying.loads.forEach(load -> move(load, slot));
        move(Objects.requireNonNull(varying.store), slot);
        redeclare(varying, slot);
    }

    private static void move(Intrinsic access, int slot) {
        access.set(Attribute.LOCATION, slot / SlotMap.PER_LOCATION);
        access.set(Attribute.COMPONENT, slot % SlotMap.PER_LOCATION);
    }

    private void redeclare(Varying varying, int slot) {
        if (varying.output != null) {
            varying.output.declare(producer, slot);
        }
        if (varying.input != null) {
            varying.input.declare(consumer, slot);
        }
    }
}
