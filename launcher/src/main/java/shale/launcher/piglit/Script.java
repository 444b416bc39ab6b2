package shale.launcher.piglit;

import java.util.ArrayList;
import java.util.List;
import shale.ir.api.service.Source;
import shale.launcher.run.InputException;
import shale.launcher.run.Machine;
import shale.sim.core.SimulationException;
import shale.sim.core.raster.Region;

/** One run of a shader test's commands. */
final class Script {
    private final ShaderTest test;
    private final TestCompiler compiler;
    private final Machine machine;
    private final List<Words> lines;
    private final List<Command> commands = new ArrayList<>();

    Script(ShaderTest test, TestCompiler compiler, Machine machine) {
        this.test = test;
        this.compiler = compiler;
        this.machine = machine;
        this.lines = test.lines("test");
    }

    /** Returns if the test passes. */
    void run() {
        Requirements requirements = test.requirements();
        compiler.require(requirements.extensions());
        List<Source> sources = test.sources(requirements.version());
        for (Words line : lines) {
            atLine(line, () -> commands.add(CommandParser.parse(line)));
        }
        if (commands.contains(new Command.Link(false))) {
            expectLinkError(sources);
            return;
        }
        List<Source> program = has(Command.Draw.class) ? FixedFunction.complete(sources) : sources;
        TestState state = new TestState(test, sources, machine.load(compiler.link(program)));
        for (int index = 0; index < commands.size(); index++) {
            int current = index;
            atLine(lines.get(index), () -> execute(current, state));
        }
    }

    private void expectLinkError(List<Source> sources) {
        compiler.check(sources);
        if (TestCompiler.refusal(() -> compiler.link(sources)).isEmpty()) {
            throw TestStop.fail("the program is invalid, but was linked");
        }
    }

    private void execute(int index, TestState state) {
        Command command = commands.get(index);
        if (command instanceof Command.Other other) {
            other.action().accept(state);
        } else if (command instanceof Command.Draw draw) {
            state.draw(draw.topology(), draw.vertices().apply(state), observedAfter(index, state.framebuffer()));
        } else if (command instanceof Command.Probe probe) {
            state.framebuffer().probe(probe.area(), probe.color());
        } else if (command instanceof Command.Clear) {
            state.framebuffer().clear();
        } else if (command instanceof Command.TargetTexture target) {
            state.framebuffer().target(state.textures().texture(target.unit()).image());
        }
    }

    /** Returns the pixels that can be read before the next clear. A draw need shade no others. */
    private List<Region> observedAfter(int index, Framebuffer framebuffer) {
        if (framebuffer.isTexture()) {
            return List.of(Region.of(framebuffer.color()));
        }
        List<Region> observed = new ArrayList<>();
        for (Command later : commands.subList(index, commands.size())) {
            if (later instanceof Command.Clear) {
                break;
            }
            if (later instanceof Command.Probe probe) {
                observed.add(probe.area().in(framebuffer.color()));
            }
        }
        return observed;
    }

    private boolean has(Class<? extends Command> kind) {
        return commands.stream().anyMatch(kind::isInstance);
    }

    private static void atLine(Words line, Runnable action) {
        try {
            action.run();
        } catch (TestStop stop) {
            throw stop.at(line.line());
        } catch (InputException | SimulationException e) {
            throw TestStop.fail(String.valueOf(e.getMessage())).at(line.line());
        }
    }
}
