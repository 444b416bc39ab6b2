package shale.ir.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shale.ir.api.Shader;
import shale.ir.api.opcode.OpcodeTable;
import shale.ir.api.service.Option;
import shale.ir.api.service.Pass;
import shale.ir.api.service.PassContext;
import shale.ir.api.service.PassInfo;
import shale.ir.api.service.Phase;
import shale.ir.api.service.PipelineState;
import shale.ir.api.service.ProgramPass;
import shale.ir.api.service.Rewriter;
import shale.ir.api.service.Simplifier;
import shale.ir.api.service.Step;
import shale.ir.api.service.Target;
import shale.ir.api.source.Diagnostic;
import shale.ir.core.store.TextForm;
import shale.ir.core.validate.Validator;

/**
 * Runs steps on IR as the coordinator would, validating after each. A case is {@code NAME.ir}, and what the steps must
 * make of it is {@code NAME.expected.ir}. Names of values, comments and spacing do not count in the comparison.
 */
public final class PassFixture {
    /** A target that takes every operation and needs no lowering. */
    public static final Target PERMISSIVE =
            new Target("test", 64, Set.of(), (opcode, operandSize, resultSize) -> true, Set.of(), Map.of());

    private static final String EXPECTED = ".expected.ir";

    private final List<Step> steps;
    private final Map<String, String> options = new HashMap<>();
    private Target target = PERMISSIVE;
    private PipelineState state = PipelineState.DEFAULT;
    private OpcodeTable opcodes = OpcodeTable.BUILT_IN;
    private @Nullable Simplifier simplifier;
    private @Nullable Phase phase;
    private final List<Diagnostic> reports = new ArrayList<>();

    /** Passes run in the order given. Rewriters run before and after each, if there is a simplifier. */
    public PassFixture(Step... steps) {
        this.steps = List.of(steps);
    }

    public PassFixture with(Target chosen) {
        target = chosen;
        return this;
    }

    public PassFixture with(PipelineState chosen) {
        state = chosen;
        return this;
    }

    public PassFixture with(OpcodeTable chosen) {
        opcodes = chosen;
        return this;
    }

    public PassFixture with(Simplifier chosen) {
        simplifier = chosen;
        return this;
    }

    /** Tells every step that it is in this phase, and not in the first of its own. */
    public PassFixture in(Phase chosen) {
        phase = chosen;
        return this;
    }

    /** The warnings and notes of all runs so far. */
    public List<Diagnostic> reports() {
        return List.copyOf(reports);
    }

    /** Sets an option by its short name, for whichever step has it. */
    public PassFixture set(String option, String value) {
        options.put(option, value);
        return this;
    }

    /** The input files in and below a folder, for a parameterized test. */
    public static List<Path> cases(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file ->
                            file.toString().endsWith(".ir") && !file.toString().endsWith(EXPECTED))
                    .sorted()
                    .toList();
        }
    }

    /** Fails unless the steps turn a case into its expected output. */
    public void check(Path input) throws IOException {
        Path expected = input.resolveSibling(input.getFileName().toString().replace(".ir", EXPECTED));
        check(Files.readString(input), Files.readString(expected));
    }

    /** Fails unless the steps turn one text into the other. */
    public void check(String input, String expected) {
        String actual = dump(run(input));
        String wanted = dump(TextForm.parse("expected.ir", expected, opcodes));
        if (!actual.equals(wanted)) {
            throw new AssertionError("expected:\n" + wanted + "but the steps gave:\n" + actual);
        }
    }

    public List<Shader> run(String input) {
        List<Shader> stages = TextForm.parse("input.ir", input, opcodes);
        run(stages);
        return stages;
    }

    public void run(List<Shader> stages) {
        stages.forEach(this::simplify);
        for (Step step : steps) {
            if (step instanceof ProgramPass pass) {
                pass.run(stages, new Context(step));
            } else if (step instanceof Pass pass) {
                stages.forEach(shader -> pass.run(shader, new Context(step)));
            }
            stages.forEach(Validator::check);
            stages.forEach(this::simplify);
        }
    }

    private static String dump(List<Shader> stages) {
        return stages.stream().map(TextForm::dump).collect(Collectors.joining("\n"));
    }

    private void simplify(Shader shader) {
        if (simplifier == null) {
            return;
        }
        List<Simplifier.Active> active = new ArrayList<>();
        for (Step step : steps) {
            if (step instanceof Rewriter rewriter) {
                active.add(new Simplifier.Active(step.info().name(), rewriter.open(shader, new Context(step))));
            }
        }
        // The sessions are new, so they have seen nothing yet.
        shader.changes().addAll(shader.body());
        simplifier.simplify(shader, active, new Context(steps.get(0)));
        Validator.check(shader);
    }

    private final class Context implements PassContext {
        private final PassInfo info;

        Context(Step step) {
            info = step.info();
        }

        @Override
        public Target target() {
            return target;
        }

        @Override
        public Phase phase() {
            return phase != null ? phase : Collections.min(info.phases());
        }

        @Override
        public OpcodeTable opcodes() {
            return opcodes;
        }

        @Override
        public PipelineState state() {
            return state;
        }

        @Override
        public boolean optimizing() {
            return true;
        }

        @Override
        public boolean validating() {
            return true;
        }

        @Override
        public String option(String name) {
            Option option = info.options().stream()
                    .filter(own -> own.name().equals(name))
                    .findFirst()
                    .orElseThrow();
            return options.getOrDefault(name, option.defaultValue());
        }

        @Override
        public void simplify(Shader shader) {
            PassFixture.this.simplify(shader);
        }

        @Override
        public boolean counting() {
            return false;
        }

        @Override
        public void count(Shader shader, String event) {}

        @Override
        public void report(Diagnostic diagnostic) {
            reports.add(diagnostic);
        }

        @Override
        public void checkCancelled() {}
    }
}
