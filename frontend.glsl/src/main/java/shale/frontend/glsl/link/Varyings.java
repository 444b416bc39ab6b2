package shale.frontend.glsl.link;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import shale.frontend.glsl.language.Dialect;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.language.Spelling;
import shale.frontend.glsl.tree.GlslVariable;
import shale.frontend.glsl.type.Declaration;
import shale.frontend.glsl.type.Numeric;
import shale.frontend.glsl.type.Qualifier;
import shale.frontend.glsl.type.StructType;
import shale.ir.api.service.Environment;

/** Matches a fragment shader's inputs with a vertex shader's outputs, by location where both have one and else by name. */
final class Varyings {
    private static final Map<String, String> WRITERS =
            Map.of("gl_Color", "gl_FrontColor", "gl_SecondaryColor", "gl_FrontSecondaryColor");

    private final LinkedStage vertex;
    private final LinkedStage fragment;
    private final Dialect dialect;
    private final boolean openGl;
    private final Locations outputs;
    private final Locations inputs;

    Varyings(LinkedStage vertex, LinkedStage fragment) {
        this.vertex = vertex;
        this.fragment = fragment;
        dialect = fragment.dialect();
        openGl = dialect.environment() == Environment.OPENGL;
        outputs = new Locations(vertex.globals(), GlslVariable.Storage.OUTPUT, vertex.dialect(), vertex.log());
        inputs = new Locations(fragment.globals(), GlslVariable.Storage.INPUT, dialect, fragment.log());
    }

    void link() {
        Map<String, GlslVariable> byName = new HashMap<>();
        outputs.variables().forEach(output -> byName.put(output.linkName(), output));
        for (GlslVariable input : inputs.variables()) {
            GlslVariable output = byName.get(WRITERS.getOrDefault(input.linkName(), input.linkName()));
            if (Locations.isPlaced(input) && (output == null || Locations.isPlaced(output))) {
                matchByLocation(input);
            } else if (output != null) {
                matchByName(output, input);
            } else if (input.isUsed() && !input.isPredeclared()) {
                reportUnwritten(input, Spelling.suggestion(input.linkName(), byName.keySet()));
            }
        }
        outputs.placeRest(inputs);
        inputs.placeRest(outputs);
        if (vertex.dialect().has(Feature.COMPATIBILITY)) {
            checkColours();
        }
        checkInvariance("gl_FragCoord", "gl_Position");
        checkInvariance("gl_PointCoord", "gl_PointSize");
    }

    private void reportUnwritten(Declaration input, String hint) {
        String name = input instanceof GlslVariable variable ? variable.linkName() : input.name();
        fragment.log().error(input.position(), "the vertex shader has no output for the input '" + name + "'" + hint);
    }

    private void matchByLocation(GlslVariable variable) {
        StructType block = variable.block();
        for (Declaration input : block == null ? List.<Declaration>of(variable) : block.members()) {
            int location = input.qualifiers().value(Qualifier.LOCATION, 0);
            Declaration output = outputs.owner(location, input.qualifiers().value(Qualifier.COMPONENT, 0));
            boolean startsHere = output != null && output.qualifiers().value(Qualifier.LOCATION, location) == location;
            if (!startsHere && variable.isUsed() && openGl) {
                reportUnwritten(input, "");
            } else if (output != null
                    && (openGl
                            ? !Matching.types(output.type(), input.type())
                            : variable.isUsed() && !haveSameComponents(output, input))) {
                reportDifference(output, input, "type");
            }
        }
    }

    /** Vulkan lets the two sides divide the locations differently. */
    private static boolean haveSameComponents(Declaration output, Declaration input) {
        return !(output.type().innermost() instanceof Numeric written
                        && input.type().innermost() instanceof Numeric read)
                || (written.scalar().isFloat() == read.scalar().isFloat() && written.bitSize() == read.bitSize());
    }

    private void matchByName(GlslVariable output, GlslVariable input) {
        long compared = (dialect.isAtLeast(440, 0) ? 0 : Qualifier.mask(Qualifier.FLAT, Qualifier.NOPERSPECTIVE))
                | (dialect.isAtLeast(430, 100) ? 0 : Qualifier.AUXILIARY)
                | (dialect.isAtLeast(420, 300) || vertex.dialect().isAllInvariant() ? 0 : Qualifier.INVARIANT.bit());
        if (!input.isPredeclared()) {
            if ((output.block() == null) != (input.block() == null) || !Matching.types(output.type(), input.type())) {
                reportDifference(output, input, "type");
            } else if (openGl
                    && (!Matching.qualifiers(output, input, compared)
                            || !Matching.members(output, input, compared & ~Qualifier.INVARIANT.bit()))) {
                reportDifference(output, input, "qualifiers");
            } else if (openGl && input.isUsed() && !output.isWritten() && !dialect.isAtLeast(130, 100)) {
                fragment.log().error(input.position(), "the vertex shader never writes '" + input.linkName() + "'");
            }
        }
        int location = Math.max(Locations.first(output), Locations.first(input));
        if (location < 0) {
            location =
                    outputs.findFree(Math.max(Locations.count(output.type()), Locations.count(input.type())), inputs);
        }
        if (!Locations.isPlaced(output)) {
            outputs.place(output, location);
        }
        if (!Locations.isPlaced(input)) {
            inputs.place(input, location);
        }
    }

    private void checkColours() {
        WRITERS.forEach((read, front) -> {
            List<GlslVariable> sides = Stream.of(
                            vertex.global(front), vertex.global(front.replace("Front", "Back")), fragment.global(read))
                    .filter(Objects::nonNull)
                    .toList();
            for (GlslVariable side : sides.stream().anyMatch(GlslVariable::isUsed) ? sides : List.<GlslVariable>of()) {
                if (!Matching.qualifiers(sides.get(0), side, Qualifier.INTERPOLATION) && !dialect.isAtLeast(440, 0)) {
                    vertex.log()
                            .error(
                                    sides.get(0).position(),
                                    "'" + sides.get(0).name() + "' and '" + side.name()
                                            + "' must be interpolated alike");
                }
            }
        });
    }

    private void checkInvariance(String read, String written) {
        GlslVariable input = dialect.isEs() ? fragment.global(read) : null;
        GlslVariable output = input == null ? null : vertex.global(written);
        if (input != null && input.has(Qualifier.INVARIANT) && (output == null || !output.has(Qualifier.INVARIANT))) {
            fragment.log().error(input.position(), "'" + read + "' can only be invariant if '" + written + "' is");
        }
    }

    private void reportDifference(Declaration output, Declaration input, String what) {
        String name = input instanceof GlslVariable variable ? variable.linkName() : input.name();
        fragment.log()
                .error(
                        input.position(),
                        "the input '" + name + "' differs in its " + what + " from the vertex shader's output",
                        List.of(vertex.log().note(output.position(), "the output is a '" + output.type() + "'")));
    }
}
