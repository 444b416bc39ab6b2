package shale.frontend.glsl.check;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import shale.frontend.glsl.language.Dialect;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.preprocess.Names;
import shale.frontend.glsl.preprocess.Token;
import shale.frontend.glsl.tree.GlslVariable;
import shale.frontend.glsl.type.ArrayType;
import shale.frontend.glsl.type.Content;
import shale.frontend.glsl.type.Declaration;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.MemoryLayout;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.Qualifiers;
import shale.frontend.glsl.type.Reference;
import shale.frontend.glsl.type.StructType;
import shale.ir.api.Stage;

/** Declares uniform, storage, input and output blocks, and buffer references. */
public final class Blocks {
    private static final long MEMBER_LAYOUT = Qualifier.MATRIX_ORDER | Qualifier.mask(Qualifier.ALIGN);

    private static final long PLACEMENT = Qualifier.mask(Qualifier.OFFSET, Qualifier.ALIGN);

    private final Checker checker;
    private final Names spellings;
    private final Set<String> declared = new HashSet<>();

    Blocks(Checker checker, Names spellings) {
        this.checker = checker;
        this.spellings = spellings;
    }

    /** Makes a name a reference type, if it is not one yet, so that its block can point at its own kind. */
    public void reference(Token name) {
        if (!(checker.names().type(name.name()) instanceof Reference)) {
            checker.names().declare(name, new Symbol.TypeName(new Reference(name.text()), name.position()));
        }
    }

    /** Checks a block's members, and hands down to them what they inherit from it. */
    public StructType type(Token name, List<Declaration> members, Qualifiers qualifiers) {
        long position = name.position();
        StructType block = checker.types().aggregate(name.text(), members, true, position);
        switch (Variables.storageOf(qualifiers)) {
            case UNIFORM, BUFFER -> checkMemoryBlock(block, qualifiers, position);
            case INPUT, OUTPUT -> checkInterfaceBlock(block, qualifiers, position);
            default -> checker.log().error(position, "a block must be 'uniform', 'buffer', 'in' or 'out'");
        }
        if (!checker.scopes().isGlobal()) {
            checker.log().error(position, "a block cannot be declared inside a function");
        }
        return block;
    }

    void checkPacking(Qualifiers qualifiers, long position) {
        if (qualifiers.has(Qualifier.STD430)
                && qualifiers.has(Qualifier.UNIFORM)
                && !qualifiers.has(Qualifier.PUSH_CONSTANT)) {
            checker.dialect().require(Feature.SCALAR_LAYOUT, position, "'std430' on a uniform block");
        }
    }

    private void checkMemoryBlock(StructType block, Qualifiers qualifiers, long position) {
        boolean storage = qualifiers.has(Qualifier.BUFFER);
        checker.dialect().require(Feature.UNIFORM_BLOCKS, position, "a block");
        long own = qualifiers.among(Qualifier.STORAGE) | MEMBER_LAYOUT | (storage ? Qualifier.MEMORY : 0);
        long special = storage
                ? Qualifier.mask(Qualifier.BUFFER_REFERENCE, Qualifier.BUFFER_REFERENCE_ALIGN)
                : Qualifier.PUSH_CONSTANT.bit();
        long descriptor =
                qualifiers.has(Qualifier.PUSH_CONSTANT) ? 0 : Qualifier.mask(Qualifier.BINDING, Qualifier.SET);
        long lenient = checker.dialect().isStrict() ? 0 : Qualifier.READONLY.bit() | Qualifier.RESTRICT.bit();
        checker.qualifiers()
                .allowOnly(
                        qualifiers, own | special | descriptor | lenient | Qualifier.PACKING, "this block", position);
        checkPacking(qualifiers, position);
        checker.defaults().complete(qualifiers);
        List<Declaration> members = block.members();
        boolean placed = false;
        for (Declaration member : members) {
            Qualifiers mine = member.qualifiers();
            checker.qualifiers()
                    .allowOnly(
                            mine,
                            own | Qualifier.PRECISION | Qualifier.mask(Qualifier.OFFSET, Qualifier.PRECISE),
                            "a member of this block",
                            member.position());
            mine.inherit(qualifiers, Qualifier.MATRIX_ORDER);
            mine.addAll(storage ? qualifiers.among(Qualifier.MEMORY) : 0);
            if (qualifiers.has(Qualifier.ALIGN) && !mine.has(Qualifier.ALIGN)) {
                mine.set(Qualifier.ALIGN, qualifiers.value(Qualifier.ALIGN, 1));
            }
            placed |= mine.hasAny(PLACEMENT);
            if (member.type().contains(Content.OPAQUE)) {
                checker.log().error(member.position(), "a block cannot hold a '" + member.type() + "'");
            } else if (member.type().isUnsized() && storage && member == members.get(members.size() - 1)) {
                member.markRuntimeSized();
            } else if (member.type().isUnsized()
                    && (storage || checker.dialect().isEs())) {
                checker.log()
                        .error(
                                member.position(),
                                "only the last member of a storage block can be an array without a size");
            }
        }
        if (placed) {
            checkOffsets(block, qualifiers);
        }
    }

    private void checkOffsets(StructType block, Qualifiers qualifiers) {
        Dialect dialect = checker.dialect();
        TreeMap<Long, Long> taken = new TreeMap<>();
        long end = 0;

        for (Declaration member : block.members()) {
            MemoryLayout.Placed placed = MemoryLayout.of(qualifiers).place(member, false);
            int offset = member.qualifiers().value(Qualifier.OFFSET, 0);
            long start = MemoryLayout.offset(member, placed, end);
            Map.Entry<Long, Long> below = taken.lowerEntry(start + Math.max(placed.size(), 1));
            if (member.qualifiers().hasAny(PLACEMENT)
                    && qualifiers.hasAny(Qualifier.mask(Qualifier.PACKED, Qualifier.SHARED_LAYOUT))) {
                checker.log().error(member.position(), "'offset' and 'align' need a block that is std140 or std430");
            } else if (offset % placed.alignment() != 0) {
                checker.log()
                        .error(
                                member.position(),
                                "the offset of '" + member.name() + "' must be a multiple of " + placed.alignment());
            } else if ((below != null && below.getValue() > start)
                    || (member.has(Qualifier.OFFSET) && offset < end && !dialect.has(Feature.VULKAN))) {
                checker.log()
                        .error(member.position(), "'" + member.name() + "' lies within or before an earlier member");
            } else if (member.has(Qualifier.OFFSET) && !dialect.has(Feature.VULKAN)) {
                dialect.require(Feature.ENHANCED_LAYOUTS, member.position(), "an offset on a member");
            }
            end = start + placed.size();
            taken.put(start, end);
        }
    }

    private void checkInterfaceBlock(StructType block, Qualifiers qualifiers, long position) {
        boolean input = qualifiers.has(Qualifier.IN);
        Interfaces interfaces = new Interfaces(checker);
        checker.dialect().require(Feature.INTERFACE_BLOCKS, position, "an input or output block");
        if (!interfaces.isVarying(input)) {
            checker.log().error(position, interfaces.describe(input) + " cannot be a block");
            return;
        }
        long allowed = interfaces.allowedQualifiers(input);
        checker.qualifiers()
                .allowOnly(
                        qualifiers,
                        allowed & ~Qualifier.COMPONENT.bit() & ~Qualifier.PRECISION,
                        "this block",
                        position);
        if (qualifiers.has(Qualifier.LOCATION)) {
            checker.dialect().require(Feature.VARYING_LOCATIONS, position, "a location on a block");
        }
        int located = 0;
        for (Declaration member : block.members()) {
            checker.qualifiers().allowOnly(member.qualifiers(), allowed, "a member of this block", member.position());
            member.qualifiers().inherit(qualifiers, Qualifier.INTERPOLATION);
            member.qualifiers().inherit(qualifiers, Qualifier.AUXILIARY);
            member.qualifiers().addAll(qualifiers.among(Qualifier.mask(Qualifier.INVARIANT, Qualifier.PRECISE)));
            interfaces.check(member, input);
            if (member.has(Qualifier.LOCATION)
                    && checker.dialect()
                            .require(Feature.MEMBER_LOCATIONS, member.position(), "a location on a member")) {
                located++;
            }
        }
        if (!qualifiers.has(Qualifier.LOCATION)
                && located != 0
                && located != block.members().size()) {
            checker.log().error(position, "in a block without a location, all members or none must have one");
        }
    }

    /** Declares the instance of a block, whose type may be an array. */
    public void declare(Token name, GlslType type, @Nullable Token instance, Qualifiers qualifiers) {
        long position = instance == null ? name.position() : instance.position();
        GlslVariable variable = new GlslVariable(
                instance == null ? "" : instance.text(),
                checker.types().storable(type, position),
                qualifiers,
                position,
                Variables.storageOf(qualifiers));
        StructType block = variable.block();
        if (block != null
                && name.text().equals("gl_PerVertex")
                && instance == null
                && qualifiers.has(Qualifier.OUT)
                && checker.dialect().stage() == Stage.VERTEX) {
            checker.redeclarations().redeclarePerVertex(block, position);
            return;
        }
        if (checker.names().type(name.name()) instanceof Reference reference
                && qualifiers.has(Qualifier.BUFFER_REFERENCE)) {
            if (reference.target() != null || instance != null) {
                checker.log().error(position, "a reference type is defined once, and without an instance name");
            }
            reference.define(variable);
            return;
        }
        declareName(name, qualifiers);
        checkArray(variable);
        checker.unit().globals().add(variable);
        List<Declaration> members = block == null ? List.of() : block.members();
        for (int i = 0; i < members.size(); i++) {
            Declaration member = members.get(i);
            checker.names().checkNotReserved(member.name(), member.position());
            if (instance == null) {
                checker.names()
                        .declare(
                                spellings.intern(member.name()),
                                new Symbol.BlockMember(variable, i, member.position()),
                                member.position());
            }
        }
        if (instance != null) {
            checker.names().declare(instance, new Symbol.Value(variable));
        }
        if (qualifiers.has(Qualifier.OUT)) {
            checker.defaults().feedback().declare(variable);
        }
    }

    /** Blocks of different interfaces may share a name. */
    private void declareName(Token name, Qualifiers qualifiers) {
        String storage = Variables.storageOf(qualifiers).name();
        if (!declared.add(storage.concat(name.text()))
                || (qualifiers.has(Qualifier.PUSH_CONSTANT) && !declared.add(""))) {
            checker.log()
                    .error(
                            name.position(),
                            qualifiers.has(Qualifier.PUSH_CONSTANT)
                                    ? "a stage can have only one block of push constants"
                                    : "there already is a block " + name.describe());
        } else if (!(checker.scopes().findHere(name.name()) instanceof Symbol.BlockName)) {
            checker.names().declare(name, new Symbol.BlockName(name.position()));
        }
    }

    private void checkArray(GlslVariable variable) {
        if (!(variable.type() instanceof ArrayType array)) {
            return;
        }
        boolean varying = variable.has(Qualifier.IN) || variable.has(Qualifier.OUT);
        if (variable.has(Qualifier.PUSH_CONSTANT)) {
            checker.log().error(variable.position(), "push constants cannot be an array");
        } else if (array.isUnsized()
                && !varying
                && !checker.dialect().has(Feature.VULKAN)
                && !checker.dialect().has(Feature.NONUNIFORM)) {
            checker.log().error(variable.position(), "an array of blocks needs a size");
        } else if (Objects.requireNonNull(variable.block()).members().stream()
                .anyMatch(member -> member.has(Qualifier.LOCATION))) {
            checker.log().error(variable.position(), "the members of an array of blocks cannot have locations");
        }
    }
}
