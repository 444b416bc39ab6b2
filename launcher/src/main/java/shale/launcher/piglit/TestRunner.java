package shale.launcher.piglit;

import shale.ir.api.source.CompileException;
import shale.launcher.piglit.Outcome.Verdict;
import shale.launcher.run.InputException;
import shale.launcher.run.Machine;
import shale.sim.core.SimulationException;

/** Runs single tests of either kind on one target. It is thread-safe. */
public final class TestRunner {
    private final TestCompiler compiler;
    private final Machine machine;

    public TestRunner(TestCompiler compiler, Machine machine) {
        this.compiler = compiler;
        this.machine = machine;
    }

    /** Runs a test whose name says its kind. */
    public Outcome run(String name, byte[] content) {
        try {
            if (ShaderTest.isShaderTest(name)) {
                new Script(ShaderTest.parse(name, content), compiler, machine).run();
            } else {
                CompileTest.parse(name, content).run(compiler);
            }
            return Outcome.PASSED;
        } catch (TestStop stop) {
            return stop.outcome();
        } catch (CompileException e) {
            return new Outcome(Verdict.FAILED, TestCompiler.firstError(e));
        } catch (InputException | SimulationException e) {
            return new Outcome(Verdict.FAILED, String.valueOf(e.getMessage()));
        }
    }
}
