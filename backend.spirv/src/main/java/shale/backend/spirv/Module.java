package shale.backend.spirv;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import shale.isa.spirv.Capability;
import shale.isa.spirv.Decoration;
import shale.isa.spirv.Spv;

/** The sections of a module while it is being written, and its ids. */
final class Module {
    static final int SUBGROUP_VERSION = 3;

    private static final int LOGICAL_ADDRESSES = 0;
    private static final int PHYSICAL_ADDRESSES = 5348;
    private static final int GLSL_MEMORY_MODEL = 1;

    final Words entry = new Words();
    final Words strings = new Words();
    final Words names = new Words();
    final Words decorations = new Words();
    final Words globals = new Words();
    final Words locals = new Words();
    final Words code = new Words();

    private final int version;
    private final Set<Capability> capabilities = EnumSet.of(Capability.Shader);
    private final Set<String> extensions = new TreeSet<>();
    private final Map<String, Integer> instructionSets = new TreeMap<>();
    private int bound = 1;

    /** Takes the minor version of SPIR-V. */
    Module(int version) {
        this.version = version;
    }

    int version() {
        return version;
    }

    int newId() {
        return bound++;
    }

    void require(Capability capability) {
        if (!capabilities.add(capability)) {
            return;
        }
        if (capability == Capability.GroupNonUniform && version < SUBGROUP_VERSION) {
            throw new Unsupported("a subgroup operation before Vulkan 1.1");
        }
        String extension = capability.extensionAt(version);
        if (extension != null) {
            extensions.add(extension);
        }
    }

    void require(String extension) {
        extensions.add(extension);
    }

    int instructionSet(String name) {
        return instructionSets.computeIfAbsent(name, unseen -> newId());
    }

    void name(int id, String name) {
        names.add(Spv.Name, new int[] {id}, name);
    }

    void decorate(int id, Decoration decoration) {
        decorations.add(Spv.Decorate, id, decoration.number());
    }

    void decorate(int id, Decoration decoration, int value) {
        decorations.add(Spv.Decorate, id, decoration.number(), value);
    }

    /** Adds an instruction with a result to a section, and returns the result. */
    int define(Words section, Spv opcode, int type, int... operands) {
        int result = newId();
        section.add(opcode, type, result, operands);
        return result;
    }

    byte[] toBytes() {
        Words preamble = new Words();
        capabilities.forEach(capability -> preamble.add(Spv.Capability, capability.number()));
        extensions.forEach(extension -> preamble.add(Spv.Extension, new int[0], extension));
        instructionSets.forEach((name, id) -> preamble.add(Spv.ExtInstImport, new int[] {id}, name));
        boolean physical = capabilities.contains(Capability.PhysicalStorageBufferAddresses);
        preamble.add(Spv.MemoryModel, physical ? PHYSICAL_ADDRESSES : LOGICAL_ADDRESSES, GLSL_MEMORY_MODEL);
        List<Words> sections = List.of(preamble, entry, strings, names, decorations, globals, locals, code);
        int size = Spv.HEADER_WORDS;
        for (Words section : sections) {
            size += section.size();
        }
        ByteBuffer bytes = ByteBuffer.allocate(size * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        IntBuffer words = bytes.asIntBuffer().put(new int[] {Spv.MAGIC, 1 << 16 | version << 8, 0, bound, 0});
        sections.forEach(section -> section.copyTo(words));
        return bytes.array();
    }
}
