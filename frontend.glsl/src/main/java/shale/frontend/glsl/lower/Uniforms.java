package shale.frontend.glsl.lower;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.link.Bindings;
import shale.frontend.glsl.link.Program;
import shale.frontend.glsl.tree.GlslVariable;
import shale.frontend.glsl.type.ArrayType;
import shale.frontend.glsl.type.Content;
import shale.frontend.glsl.type.Declaration;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.MemoryLayout;
import shale.frontend.glsl.type.Opaque;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.Qualifiers;
import shale.frontend.glsl.type.Special;
import shale.frontend.glsl.type.StructType;
import shale.ir.api.Builder;
import shale.ir.api.Placement;
import shale.ir.api.Space;
import shale.ir.api.Variable;
import shale.ir.api.type.BaseType;
import shale.ir.api.type.SpecExpression;
import shale.ir.api.type.Type;
import shale.ir.core.variable.Scalars;

/** Declares blocks, samplers and images, and gathers the loose uniforms into one block. */
final class Uniforms {
    private final Lowering lowering;
    private final Program program;
    private final Builder builder;
    private final List<GlslVariable> loose;
    private @Nullable Variable defaultBlock;

    Uniforms(Lowering lowering, Program program) {
        this.lowering = lowering;
        this.program = program;
        builder = lowering.builder;
        loose = program.looseUniforms();
    }

    Place declare(GlslVariable global) {
        StructType block = global.block();
        if (block != null) {
            return block(global, block);
        }
        Place data = null;
        for (int i = 0; i < loose.size() && data == null; i++) {
            data = loose.get(i).name().equals(global.name())
                    ? new Place.Memory(builder.member(builder.deref(defaultBlock()), i))
                    : null;
        }
        if (!global.type().contains(Content.OPAQUE)) {
            return data != null ? data : new Place.Held(Datum.nothing());
        }
        return new Place.Descriptors(tree(global, global, global.name(), global.type()), data, builder.int32(0), false);
    }

    private Place block(GlslVariable global, StructType block) {
        Qualifiers qualifiers = global.qualifiers();
        Type type = MemoryLayout.of(qualifiers)
                .place(block, qualifiers.has(Qualifier.ROW_MAJOR))
                .type();
        if (global.has(Qualifier.PUSH_CONSTANT)) {
            return new Place.Memory(
                    builder.deref(add(global.name(), Space.PUSH_CONSTANT, type, Placement.INTERNAL, 0)));
        }
        Space space = global.storage() == GlslVariable.Storage.BUFFER ? Space.STORAGE_BUFFER : Space.UNIFORM_BUFFER;
        Variable variable = descriptor(global, global.linkName(), global.type(), space, type, qualifiers.access());
        Place.Descriptors whole =
                new Place.Descriptors(new Place.Tree(variable, Map.of()), null, builder.int32(0), false);
        return global.isUsed() ? lowering.places.opened(whole, global.type()) : whole;
    }

    /** The type is the declaration's own, inside all the arrays that lead to it. */
    private Place.Tree tree(GlslVariable global, Declaration declaration, String name, GlslType type) {
        if (type.innermost() instanceof StructType struct) {
            Map<Integer, Place.Tree> members = new HashMap<>();
            for (int i = 0; i < struct.members().size(); i++) {
                Declaration member = struct.members().get(i);
                if (member.type().contains(Content.OPAQUE)) {
                    members.put(
                            i,
                            tree(
                                    global,
                                    member,
                                    name + sizes(declaration.type()) + "." + member.name(),
                                    around(type, member.type())));
                }
            }
            return new Place.Tree(null, members);
        }
        if (!(type.innermost() instanceof Opaque opaque)) {
            return new Place.Tree(counters(global), Map.of());
        }
        Type.Image image = opaque.image();
        Qualifiers qualifiers = declaration.qualifiers();
        Type formatted = new Type.Image(
                opaque.isSubpassInput() ? Type.Usage.TEXTURE : image.usage(),
                image.dimension(),
                image.arrayed(),
                image.multisampled(),
                image.shadow(),
                image.sampled(),
                qualifiers.format());
        int flags = qualifiers.access() | (qualifiers.precision().isRelaxed() ? Variable.RELAXED : 0);
        boolean plain =
                declaration == global && !(type instanceof ArrayType array && array.element() instanceof ArrayType);
        return new Place.Tree(
                descriptor(
                        global, plain ? name : name + sizes(declaration.type()), type, Space.IMAGE, formatted, flags),
                Map.of());
    }

    /** A counter, or an array of them, is a view of the storage buffer at its binding. */
    private Variable counters(GlslVariable global) {
        if (global.type().innermost() != Special.ATOMIC_COUNTER) {
            throw lowering.log.fatal(global.position(), "an atomic counter cannot be a member of a structure");
        }
        Type words =
                new Type.Array(new Type.Vector(BaseType.UINT, 32, 1), ArrayType.elements(global.type()), Integer.BYTES);
        Type.Member member =
                new Type.Member(global.name(), words, global.qualifiers().value(Qualifier.OFFSET, 0), 0);
        Type block = new Type.Struct(global.name(), List.of(member));
        return descriptor(global, global.name(), Special.ATOMIC_COUNTER, Space.STORAGE_BUFFER, block, 0);
    }

    /** Descriptors are flattened, so their name keeps the sizes by which an application finds an element. */
    private static String sizes(GlslType type) {
        return type instanceof ArrayType array ? "[" + array.length() + "]" + sizes(array.element()) : "";
    }

    private static GlslType around(GlslType arrays, GlslType inner) {
        return arrays instanceof ArrayType array ? array.with(around(array.element(), inner)) : inner;
    }

    private Variable descriptor(GlslVariable global, String name, GlslType type, Space space, Type element, int flags) {
        SpecExpression symbolic = type instanceof ArrayType array && !(array.element() instanceof ArrayType)
                ? array.symbolicLength()
                : null;
        Bindings.Slot place = program.bindings()
                .slot(
                        Bindings.Kind.of(type.innermost(), global),
                        name,
                        name.indexOf('.') < 0 ? global.qualifiers() : new Qualifiers());
        Placement placement = new Placement.Descriptor(
                place.set(),
                place.binding(),
                type.isUnsized() ? 0 : ArrayType.elements(type),
                symbolic,
                type instanceof ArrayType,
                global.qualifiers().value(Qualifier.INPUT_ATTACHMENT_INDEX, 0));
        return add(
                space == Space.IMAGE ? name : global.name(),
                space,
                element,
                placement,
                flags | (place.assigned() ? Variable.ASSIGNED_BINDING : 0));
    }

    private Variable defaultBlock() {
        Variable block = defaultBlock;
        if (block == null) {
            Type type = MemoryLayout.STD140
                    .place(new StructType("DefaultUniforms", List.<Declaration>copyOf(loose), true), false)
                    .type();
            Bindings.Slot place = program.bindings().slot(Bindings.Kind.UNIFORM_BLOCK, "", new Qualifiers());
            block = add(
                    "",
                    Space.UNIFORM_BUFFER,
                    type,
                    new Placement.Descriptor(place.set(), place.binding()),
                    Variable.DEFAULT_BLOCK | Variable.ASSIGNED_BINDING);
            if (loose.stream().anyMatch(uniform -> uniform.value() != null)) {
                block.setInitializer(
                        loose.stream().flatMapToLong(Uniforms::initialScalars).toArray());
            }
            defaultBlock = block;
        }
        return block;
    }

    private static LongStream initialScalars(GlslVariable uniform) {
        long[] value = uniform.value();
        return Arrays.stream(
                value != null
                        ? value
                        : new long
                                [Scalars.count(MemoryLayout.STD140
                                        .place(uniform, false)
                                        .type())]);
    }

    private Variable add(String name, Space space, Type type, Placement placement, int flags) {
        Variable variable = lowering.shader.addVariable(name, space, type, placement);
        variable.setFlags(flags);
        variable.setPosition(builder.position());
        return variable;
    }
}
