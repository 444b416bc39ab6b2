package shale.frontend.spirv;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import shale.ir.api.Shader;
import shale.ir.api.Stage;
import shale.ir.api.Value;
import shale.ir.api.opcode.FloatMode;
import shale.ir.api.opcode.Rounding;
import shale.ir.api.service.FrontendContext;
import shale.ir.api.source.SourceFiles;
import shale.ir.core.validate.Problem;
import shale.ir.core.validate.Validator;
import shale.isa.spirv.Decoration;
import shale.isa.spirv.Enumerants;
import shale.isa.spirv.ExecutionMode;
import shale.isa.spirv.Spv;
import shale.isa.spirv.StorageClass;

/** Translates one entry point: the constants and variables, the execution modes, and then its function. */
final class EntryPoint {
    private static final List<String> OTHER_MODELS =
            List.of("", "a tessellation control", "a tessellation evaluation", "a geometry", "", "", "a kernel");

    private final Translation translation;
    private final Module module;
    private final Shader shader;
    private final Statement entry;

    private EntryPoint(Translation translation, Statement entry) {
        this.translation = translation;
        this.entry = entry;
        module = translation.module;
        shader = translation.shader;
    }

    static Stage stageOf(Statement entry) {
        int model = entry.get(0);
        Stage stage = Enumerants.keyOf(Enumerants.EXECUTION_MODELS, model);
        if (stage == null) {
            throw Refusal.unsupported(
                    (model >= 0 && model < OTHER_MODELS.size() ? OTHER_MODELS.get(model) : "a mesh or ray") + " stage");
        }
        return stage;
    }

    static Shader translate(Module module, Statement entry, String fileName, FrontendContext context) {
        Set<Integer> escaping = new HashSet<>();
        while (true) {
            SourceFiles sources = new SourceFiles();
            sources.add(fileName, "");
            Shader shader = new Shader(stageOf(entry), sources);
            int known = escaping.size();
            new EntryPoint(new Translation(module, shader, context, escaping), entry).translate();
            if (escaping.size() == known) {
                List<Problem> problems = Validator.problems(shader);
                if (!problems.isEmpty()) {
                    throw Refusal.malformed(problems.get(0).message());
                }
                return shader;
            }
        }
    }

    private void translate() {
        Variables variables = new Variables(translation);
        Statements statements = new Statements(translation, translation.globals, variables);
        for (Statement statement : module.preamble()) {
            if (statement.opcode().hasType() && statement.opcode() != Spv.Variable) {
                statements.translate(statement);
            }
        }
        for (Statement statement : module.preamble()) {
            if ((statement.opcode() == Spv.ExecutionMode || statement.opcode() == Spv.ExecutionModeId)
                    && statement.get(0) == entry.get(1)) {
                applyMode(statement);
            }
        }
        // A constant decorated as the workgroup's size overrides the execution mode.
        for (Statement statement : module.preamble()) {
            if (statement.opcode() != Spv.Variable
                    && Objects.equals(
                            module.decorations.of(statement.result()).get(Decoration.BuiltIn),
                            Enumerants.WORKGROUP_SIZE)) {
                setWorkgroupSize(translation.builder.components(translation.globals.value(statement.result())));
            }
        }
        Set<Integer> used = usedGlobals();
        module.all(Spv.Variable).stream()
                .filter(variable -> used.contains(variable.result()))
                .forEach(statements::translate);
        new Call(translation, variables, Set.of()).inline(entry.get(1), List.of());
    }

    /**
     * The entry point's interface, and every other variable that a function it reaches might name. A literal can look like
     * an id, which at worst declares a variable for nothing.
     */
    private Set<Integer> usedGlobals() {
        Set<Integer> used = new HashSet<>();
        Set<Integer> visited = new HashSet<>();
        Deque<List<Statement>> pending = new ArrayDeque<>(List.of(module.contents(entry.get(1), Spv.Function)));
        while (!pending.isEmpty()) {
            for (Statement statement : pending.remove()) {
                Arrays.stream(statement.from(0)).forEach(used::add);
                if (statement.opcode() == Spv.Label && visited.add(statement.result())) {
                    pending.add(module.contents(statement.result(), Spv.Label));
                } else if (statement.opcode() == Spv.FunctionCall && visited.add(statement.get(0))) {
                    pending.add(module.contents(statement.get(0), Spv.Function));
                }
            }
        }
        for (Statement variable : module.all(Spv.Variable)) {
            if (variable.get(0) == StorageClass.Input.number() || variable.get(0) == StorageClass.Output.number()) {
                used.remove(variable.result());
            }
        }
        Arrays.stream(entry.from(entry.afterString(2))).forEach(used::add);
        return used;
    }

    private void applyMode(Statement statement) {
        ExecutionMode mode = ExecutionMode.of(statement.get(1));
        if (mode == null) {
            throw Refusal.unsupported("execution mode " + statement.get(1));
        }
        switch (mode) {
            case LocalSize ->
                setWorkgroupSize(Arrays.stream(statement.from(2))
                        .mapToObj(translation.builder::int32)
                        .toArray(Value[]::new));
            case LocalSizeId -> setWorkgroupSize(translation.globals.values(statement, 2));
            case DenormPreserve, SignedZeroInfNanPreserve, RoundingModeRTZ -> {
                FloatMode old = shader.floatModes().of(statement.get(2));
                FloatMode changed = new FloatMode(
                        mode == ExecutionMode.RoundingModeRTZ ? Rounding.TOWARD_ZERO : old.rounding(),
                        old.denormals() || mode == ExecutionMode.DenormPreserve,
                        old.specials() || mode == ExecutionMode.SignedZeroInfNanPreserve);
                shader.setFloatModes(shader.floatModes().with(statement.get(2), changed));
            }
            default ->
                Optional.ofNullable(Enumerants.keyOf(Enumerants.FLAGS, mode)).ifPresent(shader.flags()::add);
        }
    }

    private void setWorkgroupSize(Value[] dimensions) {
        if (dimensions.length != 3) {
            throw Refusal.malformed("a workgroup has three dimensions");
        }
        shader.setWorkgroupSize(Stream.of(dimensions)
                .map(size -> Translation.expression(size, 0))
                .toList());
    }
}
