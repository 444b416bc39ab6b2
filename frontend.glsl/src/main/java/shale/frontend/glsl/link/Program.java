package shale.frontend.glsl.link;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import shale.frontend.glsl.tree.GlslVariable;
import shale.frontend.glsl.tree.Unit;
import shale.frontend.glsl.type.ArrayType;
import shale.frontend.glsl.type.Declaration;
import shale.frontend.glsl.type.GlslType;
import shale.frontend.glsl.type.MemoryLayout;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.StructType;
import shale.ir.api.Stage;
import shale.ir.api.service.Environment;

/** The linked stages of a program, and what they share: bindings and the block of loose uniforms. */
public final class Program {
    private final List<LinkedStage> stages;
    private final Bindings bindings;
    private final List<GlslVariable> looseUniforms = new ArrayList<>();

    /** Links stages that are in pipeline order. */
    public Program(List<LinkedStage> stages) {
        this.stages = stages;
        bindings = new Bindings(stages.get(0).dialect().environment());
        LinkedStage last = stages.get(stages.size() - 1);
        if (stages.size() > 1 && last.stage() == Stage.COMPUTE) {
            throw last.log()
                    .fatal(last.units().get(0).position(), "a compute shader cannot be linked with other stages");
        }
        shareUniforms();
        stages.forEach(Program::sizeArrays);
        checkUniformLocations();
        placeInterfaces();
        stages.forEach(stage -> stage.log().stopIfFailed());
    }

    public Bindings bindings() {
        return bindings;
    }

    /** The uniforms outside blocks that hold data, once for each name. */
    public List<GlslVariable> looseUniforms() {
        return looseUniforms;
    }

    private void shareUniforms() {
        Map<String, GlslVariable> known = new HashMap<>();
        for (LinkedStage stage : stages) {
            boolean openGl = stage.dialect().environment() == Environment.OPENGL;
            for (GlslVariable variable : stage.globals()) {
                if (variable.storage() != GlslVariable.Storage.UNIFORM
                        && variable.storage() != GlslVariable.Storage.BUFFER) {
                    continue;
                }
                boolean loose = variable.block() == null && MemoryLayout.holdsData(variable.type());
                GlslVariable first = loose || openGl
                        ? known.putIfAbsent(
                                variable.block() == null
                                        ? variable.name()
                                        : variable.storage() + " " + variable.linkName(),
                                variable)
                        : null;
                if (first != null) {
                    unify(first, variable, stage);
                } else if (loose) {
                    looseUniforms.add(variable);
                }
                bindings.reserve(variable);
            }
        }
    }

    private void unify(GlslVariable first, GlslVariable later, LinkedStage stage) {
        String difference = Matching.unify(first, later);
        boolean precisionCounts =
                stage.dialect().isEs() && (stage.dialect().version() > 100 || (first.isUsed() && later.isUsed()));
        if (difference == null && precisionCounts && !Matching.qualifiers(first, later, Qualifier.PRECISION)) {
            difference = "precision";
        }
        if (difference != null) {
            stage.log()
                    .error(
                            later.position(),
                            "'" + later.linkName() + "' differs in its " + difference
                                    + " from its declaration in the vertex shader",
                            List.of(stages.get(0).log().note(first.position(), "the other declaration")));
        }
    }

    private static void sizeArrays(LinkedStage stage) {
        for (Unit unit : stage.units()) {
            unit.globals()
                    .forEach(variable -> variable.noteIndex(variable.canonical().highestIndex()));
        }
        for (GlslVariable variable : stage.globals()) {
            variable.fitToIndices();
            StructType block = variable.block();
            if (block != null) {
                block.members().forEach(Declaration::fitToIndices);
            }
        }
    }

    private void checkUniformLocations() {
        TreeMap<Long, GlslVariable> starts = new TreeMap<>();
        for (LinkedStage stage : stages) {
            for (GlslVariable variable : stage.globals()) {
                if (variable.storage() == GlslVariable.Storage.UNIFORM && variable.has(Qualifier.LOCATION)) {
                    long start = variable.qualifiers().value(Qualifier.LOCATION, 0);
                    Map.Entry<Long, GlslVariable> below = starts.lowerEntry(start + uniformLocations(variable.type()));
                    if (below != null
                            && below.getKey()
                                            + uniformLocations(below.getValue().type())
                                    > start
                            && !below.getValue().name().equals(variable.name())) {
                        stage.log()
                                .error(
                                        variable.position(),
                                        "the locations of '" + variable.name() + "' and '"
                                                + below.getValue().name() + "' overlap");
                    }
                    starts.put(start, variable);
                }
            }
        }
    }

    private static long uniformLocations(GlslType type) {
        long each = type.innermost() instanceof StructType struct
                ? struct.members().stream()
                        .mapToLong(member -> uniformLocations(member.type()))
                        .sum()
                : 1;
        return each * ArrayType.elements(type);
    }

    private void placeInterfaces() {
        boolean paired = stages.size() == 2;
        for (LinkedStage stage : stages) {
            for (GlslVariable.Storage direction : List.of(GlslVariable.Storage.INPUT, GlslVariable.Storage.OUTPUT)) {
                boolean varying = (stage.stage() == Stage.VERTEX) == (direction == GlslVariable.Storage.OUTPUT);
                if (!(paired && varying)) {
                    Locations locations = new Locations(stage.globals(), direction, stage.dialect(), stage.log());
                    locations.placeRest(locations);
                }
            }
        }
        if (paired) {
            new Varyings(stages.get(0), stages.get(1)).link();
        }
        LinkedStage first = stages.get(0);
        if (first.stage() == Stage.VERTEX
                && first.dialect().environment() == Environment.OPENGL
                && !first.dialect().isAtLeast(140, 100)) {
            GlslVariable position = first.global("gl_Position");
            if (position == null || !position.isWritten()) {
                first.log()
                        .error(
                                first.main().declaration().position(),
                                "before GLSL 1.40, a vertex shader must write 'gl_Position'");
            }
        }
    }
}
