package shale.launcher.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shale.ir.api.Space;
import shale.ir.api.Variable;
import shale.ir.api.type.Type;
import shale.sim.core.Binding;
import shale.sim.core.Buffer;
import shale.sim.core.Device;

/** Sets a program's uniforms by their OpenGL names: {@code scale}, {@code lights[2].colour}, {@code Block.member}. */
public final class Uniforms {
    private static final Pattern STEP = Pattern.compile("\\.(\\w+)|\\[(\\d{1,9})]");
    private static final List<String> MATRICES =
            List.of("gl_ModelViewMatrix", "gl_ProjectionMatrix", "gl_ModelViewProjectionMatrix");

    private record Part(Type type, int offset) {}

    private final Device device;
    private final List<Variable> blocks = new ArrayList<>();

    /** Binds the block of loose uniforms, holding their initializers and OpenGL's initial state. */
    public Uniforms(LoadedProgram program, Device device) {
        this.device = device;
        blocks.addAll(program.variables(Space.UNIFORM_BUFFER));
        blocks.addAll(program.variables(Space.PUSH_CONSTANT));
        for (Variable block : blocks) {
            long[] initial = block.initializer();
            if ((block.flags() & Variable.DEFAULT_BLOCK) != 0) {
                Buffer buffer = buffer(block, 0);
                List<Scalars.Field> fields = Scalars.of(block.type(), 0);
                for (int i = 0; initial != null && i < initial.length; i++) {
                    buffer.store(fields.get(i).offset(), fields.get(i).bytes(), initial[i]);
                }
            }
        }
        MATRICES.forEach(matrix -> set(matrix, 0, words("1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1")));
        set("gl_NormalMatrix", 0, words("1 0 0 0 1 0 0 0 1"));
        set("gl_DepthRange", 0, words("0 1 1"));
    }

    private static List<String> words(String text) {
        return List.of(text.split(" "));
    }

    /** Binds zeros for every uniform block that has no buffer yet. */
    public void bindRemainingBlocks() {
        for (Variable block : blocks) {
            for (int element = 0; element < LoadedProgram.descriptors(block); element++) {
                buffer(block, element);
            }
        }
    }

    /**
     * Sets a uniform's scalars in order, a matrix's a column at a time. Surplus values are ignored.
     *
     * @param element which one of an array of blocks
     * @return whether the program has such a uniform
     * @throws InputException if a value is not a number of the uniform's kind
     */
    public boolean set(String name, int element, List<String> values) {
        boolean found = false;
        for (Variable block : blocks) {
            Optional<Part> part = find(block, name);
            if (part.isPresent()) {
                Buffer buffer = buffer(block, LoadedProgram.descriptors(block) > 1 ? element : 0);
                List<Scalars.Field> fields =
                        Scalars.of(part.get().type(), part.get().offset());
                for (int i = 0; i < Math.min(fields.size(), values.size()); i++) {
                    Scalars.Field field = fields.get(i);
                    buffer.store(
                            field.offset(), field.bytes(), Scalars.parse(values.get(i), field.base(), field.bitSize()));
                }
                found = true;
            }
        }
        return found;
    }

    private Buffer buffer(Variable block, int element) {
        if (block.space() == Space.PUSH_CONSTANT) {
            return device.pushConstants();
        }
        Binding binding = Binding.of(block, element);
        Buffer buffer = device.buffers().all().get(binding);
        return buffer != null ? buffer : device.bindBuffer(binding, new byte[Scalars.size(block.type())]);
    }

    private static Optional<Part> find(Variable block, String name) {
        String path = "." + name;
        String prefix =
                block.name().isEmpty() || !(block.type() instanceof Type.Struct struct) ? "" : "." + struct.name();
        boolean loose = (block.flags() & Variable.DEFAULT_BLOCK) != 0;
        if (!loose && !path.startsWith(prefix + ".")) {
            return Optional.empty();
        }
        Optional<Part> part = Optional.of(new Part(block.type(), 0));
        Matcher step = STEP.matcher(path).region(loose ? 0 : prefix.length(), path.length());
        while (part.isPresent() && step.lookingAt()) {
            part = step.group(1) != null
                    ? member(part.get(), step.group(1))
                    : element(part.get(), Integer.parseInt(step.group(2)));
            step.region(step.end(), path.length());
        }
        return step.regionStart() == path.length() ? part : Optional.empty();
    }

    private static Optional<Part> member(Part part, String name) {
        if (!(part.type() instanceof Type.Struct struct)) {
            return Optional.empty();
        }
        return struct.members().stream()
                .filter(member -> member.name().equals(name))
                .findFirst()
                .map(member -> new Part(member.type(), part.offset() + member.offset()));
    }

    private static Optional<Part> element(Part part, int index) {
        return part.type() instanceof Type.Array array && index < array.length()
                ? Optional.of(new Part(array.element(), part.offset() + index * array.stride()))
                : Optional.empty();
    }
}
