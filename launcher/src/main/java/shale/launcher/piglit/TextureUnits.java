package shale.launcher.piglit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import shale.ir.api.Variable;
import shale.ir.api.type.Type;
import shale.launcher.run.LoadedProgram;
import shale.sim.core.Binding;
import shale.sim.core.Device;

/** OpenGL's texture and image units, and which of them each sampler and image uniform names. */
final class TextureUnits {
    private static final Pattern SUBSCRIPT = Pattern.compile("\\[(\\d{1,9})]");

    private final List<Variable> variables;
    private final Device device;
    private final Texture missing = Texture.black();
    private final Map<Integer, Texture> textures = new HashMap<>();
    private final Map<Integer, Texture> images = new HashMap<>();
    private final Map<Binding, Integer> units = new HashMap<>();
    private int activeUnit;

    TextureUnits(List<Variable> variables, Device device) {
        this.variables = variables;
        this.device = device;
    }

    void put(int unit, Texture texture) {
        textures.put(unit, texture);
        activeUnit = unit;
    }

    Texture texture(int unit) {
        Texture texture = textures.get(unit);
        if (texture == null) {
            throw TestStop.fail("unit " + unit + " has no texture");
        }
        return texture;
    }

    /** Changes the texture that was made last. */
    void setParameter(String name, String value) {
        textures.put(activeUnit, texture(activeUnit).with(name, value));
    }

    void bindImage(int unit) {
        images.put(unit, texture(unit));
    }

    /** Points a sampler or image uniform at a unit, and returns whether there is one of this name. */
    boolean setUnit(String name, List<String> values) {
        boolean found = false;
        for (Variable variable : variables) {
            if (withoutSubscripts(variable.name()).equals(withoutSubscripts(name))) {
                int unit = new Words(0, String.join(" ", values)).integer();
                units.put(Binding.of(variable, element(variable.name(), name)), unit);
                found = true;
            }
        }
        return found;
    }

    private static String withoutSubscripts(String name) {
        return SUBSCRIPT.matcher(name).replaceAll("");
    }

    /** The name of an array that was flattened from several dimensions holds their sizes. */
    private static int element(String declared, String name) {
        List<Integer> sizes = subscripts(declared);
        List<Integer> indices = subscripts(name);
        int element = 0;
        for (int level = 0; level < Math.max(sizes.size(), indices.size()); level++) {
            element *= level < sizes.size() ? sizes.get(level) : 1;
            element += level < indices.size() ? indices.get(level) : 0;
        }
        return element;
    }

    private static List<Integer> subscripts(String name) {
        return SUBSCRIPT
                .matcher(name)
                .results()
                .map(match -> Integer.valueOf(match.group(1)))
                .toList();
    }

    /** Brings the device's descriptors up to date. */
    void bind() {
        for (Variable variable : variables) {
            boolean storage = ((Type.Image) variable.type()).usage() == Type.Usage.STORAGE;
            for (int element = 0; element < LoadedProgram.descriptors(variable); element++) {
                Binding binding = Binding.of(variable, element);
                int unit = units.getOrDefault(binding, TestState.initialUnit(variable, element));
                Texture texture = (storage ? images : textures).getOrDefault(unit, missing);
                device.images().bind(binding, texture.image());
                device.samplers().bind(binding, texture.sampler());
            }
        }
    }
}
