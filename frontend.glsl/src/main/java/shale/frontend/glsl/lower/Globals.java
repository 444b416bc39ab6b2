package shale.frontend.glsl.lower;

import java.util.List;
import shale.frontend.glsl.link.LinkedStage;
import shale.frontend.glsl.link.Locations;
import shale.frontend.glsl.link.Program;
import shale.frontend.glsl.tree.GlslVariable;
import shale.frontend.glsl.type.ArrayType;
import shale.frontend.glsl.type.Declaration;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.Qualifiers;
import shale.frontend.glsl.type.StructType;
import shale.ir.api.Builder;
import shale.ir.api.BuiltIn;
import shale.ir.api.Placement;
import shale.ir.api.Shader;
import shale.ir.api.Space;
import shale.ir.api.Variable;
import shale.ir.api.opcode.Op;
import shale.ir.api.service.Environment;
import shale.ir.core.library.Invocations;
import shale.ir.core.library.Subgroups;

/** Gives each global its place at the start of the shader, and sets how the shader is launched. */
final class Globals {
    private final Lowering lowering;
    private final LinkedStage stage;
    private final Shader shader;
    private final Builder builder;
    private final Places places;

    Globals(Lowering lowering, LinkedStage stage) {
        this.lowering = lowering;
        this.stage = stage;
        shader = lowering.shader;
        builder = lowering.builder;
        places = lowering.places;
    }

    void declare(Program program) {
        shader.setWorkgroupSize(lowering.workgroupSize(stage.inputLayout()));
        flagIf(stage.inputLayout().has(Qualifier.EARLY_FRAGMENT_TESTS), Shader.Flag.EARLY_FRAGMENT_TESTS);
        Uniforms uniforms = new Uniforms(lowering, program);
        for (GlslVariable global : stage.globals()) {
            lowering.moveTo(global.position());
            switch (global.storage()) {
                case INPUT ->
                    lowering.bindings.put(
                            global,
                            isComputed(global) ? new Place.Held(builtInInput(global)) : slots(global, Space.INPUT));
                case OUTPUT -> lowering.bindings.put(global, slots(global, Space.OUTPUT));
                case UNIFORM, BUFFER -> lowering.bindings.put(global, uniforms.declare(global));
                case SHARED -> {
                    if (global.isUsed()) {
                        lowering.bindings.put(
                                global,
                                new Place.Memory(
                                        builder.deref(places.variable(global.name(), global.type(), Space.SHARED))));
                    }
                }
                default -> {}
            }
        }
        for (GlslVariable global : stage.globals()) {
            if (global.storage() == GlslVariable.Storage.PRIVATE
                    && (global.isUsed() || global.initializer() != null)
                    && !global.isPredeclared()) {
                lowering.statements.declare(global);
            }
        }
    }

    private void flagIf(boolean wanted, Shader.Flag flag) {
        if (wanted) {
            shader.flags().add(flag);
        }
    }

    private boolean isComputed(GlslVariable input) {
        return input.builtIn() != null || Locations.isComputed(input, stage.stage());
    }

    private Datum builtInInput(GlslVariable input) {
        BuiltIn builtIn = input.builtIn();
        if (builtIn == BuiltIn.FRAG_COORD) {
            flagIf(
                    stage.dialect().environment() == Environment.OPENGL && !input.has(Qualifier.ORIGIN_UPPER_LEFT),
                    Shader.Flag.ORIGIN_LOWER_LEFT);
            flagIf(input.has(Qualifier.PIXEL_CENTER_INTEGER), Shader.Flag.PIXEL_CENTER_INTEGER);
        }
        if (builtIn != null) {
            return input.type() instanceof ArrayType array
                    ? Datum.of(array.length(), i -> new Datum.Plain(builder.builtIn(builtIn, i)))
                    : new Datum.Plain(Invocations.vector(builder, builtIn));
        }
        return new Datum.Plain(
                switch (input.name()) {
                    case "gl_GlobalInvocationID" -> Invocations.globalId(builder);
                    case "gl_LocalInvocationIndex" -> Invocations.localIndex(builder);
                    case "gl_WorkGroupSize" -> Invocations.workgroupSize(builder);
                    case "gl_SubgroupEqMask" -> Subgroups.mask(builder, Subgroups.Mask.EQUAL);
                    case "gl_SubgroupGeMask" -> Subgroups.mask(builder, Subgroups.Mask.GREATER_OR_EQUAL);
                    case "gl_SubgroupGtMask" -> Subgroups.mask(builder, Subgroups.Mask.GREATER);
                    case "gl_SubgroupLeMask" -> Subgroups.mask(builder, Subgroups.Mask.LESS_OR_EQUAL);
                    case "gl_SubgroupLtMask" -> Subgroups.mask(builder, Subgroups.Mask.LESS);
                    default ->
                        builder.op(
                                Op.ISUB,
                                builder.builtIn(BuiltIn.INSTANCE_INDEX, 0),
                                builder.builtIn(BuiltIn.BASE_INSTANCE, 0));
                });
    }

    private Place slots(GlslVariable global, Space space) {
        BuiltIn builtIn = global.builtIn();
        if (builtIn != null) {
            flagIf(global.has(Qualifier.DEPTH_GREATER), Shader.Flag.DEPTH_GREATER);
            flagIf(global.has(Qualifier.DEPTH_LESS), Shader.Flag.DEPTH_LESS);
            flagIf(global.has(Qualifier.DEPTH_UNCHANGED), Shader.Flag.DEPTH_UNCHANGED);
            return global.isWritten() ? slot(global, space, builtIn) : places.allocate(global.name(), global.type());
        }
        flagIf(global.name().equals("gl_FragColor"), Shader.Flag.BROADCAST_COLOUR);
        if (!global.has(Qualifier.LOCATION)) {
            return places.allocate(global.name(), global.type());
        }
        return global.block() == null ? slot(global, space, placement(global, 0)) : block(global.type(), space, 0);
    }

    /** Each member of a block, in each element of an array of blocks, is a variable of its own. */
    private Place block(GlslType type, Space space, int offset) {
        if (type instanceof ArrayType array) {
            return Places.group(
                    array.length(), i -> block(array.element(), space, offset + i * Locations.count(array.element())));
        }
        List<Declaration> members = ((StructType) type).members();
        return Places.group(members.size(), i -> slot(members.get(i), space, placement(members.get(i), offset)));
    }

    private static Placement placement(Declaration declaration, int offset) {
        Qualifiers qualifiers = declaration.qualifiers();
        return new Placement.Slot(
                qualifiers.value(Qualifier.LOCATION, 0) + offset,
                qualifiers.value(Qualifier.COMPONENT, 0),
                qualifiers.value(Qualifier.INDEX, 0),
                qualifiers.has(Qualifier.FLAT)
                        ? Placement.Interpolation.FLAT
                        : qualifiers.has(Qualifier.NOPERSPECTIVE)
                                ? Placement.Interpolation.NO_PERSPECTIVE
                                : Placement.Interpolation.SMOOTH,
                qualifiers.has(Qualifier.SAMPLE)
                        ? Placement.Sampling.SAMPLE
                        : qualifiers.has(Qualifier.CENTROID) ? Placement.Sampling.CENTROID : Placement.Sampling.CENTER);
    }

    private Place slot(Declaration declaration, Space space, Placement placement) {
        Variable variable = places.variable(declaration.name(), declaration.type(), space);
        variable.setPlacement(placement);
        if (space == Space.OUTPUT && stage.dialect().isAllInvariant()) {
            declaration.qualifiers().add(Qualifier.INVARIANT);
        }
        variable.setFlags((declaration.has(Qualifier.INVARIANT) && space == Space.OUTPUT ? Variable.INVARIANT : 0)
                | (declaration.qualifiers().precision().isRelaxed() ? Variable.RELAXED : 0));
        return new Place.Memory(builder.deref(variable));
    }
}
