package shale.backend.gcn.finish;

import static shale.backend.gcn.mir.Registers.SCALAR;
import static shale.backend.gcn.mir.Registers.VECTOR;

import java.util.List;
import shale.backend.common.allocate.AllocationChecker;
import shale.backend.common.allocate.Allowance;
import shale.backend.common.allocate.RegisterAllocator;
import shale.backend.common.allocate.VectorParts;
import shale.backend.common.live.DeadCode;
import shale.backend.common.mir.Register;
import shale.backend.common.report.Limits;
import shale.backend.gcn.encode.Assembly;
import shale.backend.gcn.encode.CompiledStage;
import shale.backend.gcn.encode.Occupancy;
import shale.backend.gcn.hazard.Hazards;
import shale.backend.gcn.hazard.Waits;
import shale.backend.gcn.lower.BranchCleanup;
import shale.backend.gcn.lower.CodeBlock;
import shale.backend.gcn.lower.Frame;
import shale.backend.gcn.lower.Layout;
import shale.backend.gcn.lower.Line;
import shale.backend.gcn.lower.Lowering;
import shale.backend.gcn.mir.SelectedStage;
import shale.ir.api.Shader;
import shale.ir.api.service.Option;
import shale.ir.api.service.PassContext;
import shale.ir.api.source.CompileException;
import shale.isa.gcn.Chip;
import shale.isa.gcn.Legality;
import shale.isa.gcn.abi.Argument;
import shale.isa.gcn.abi.GcnCode;
import shale.isa.gcn.abi.Launch;

/** Runs the phases of the backend for one stage. */
public final class Finisher {
    private static final String MAX_SGPRS = "max-sgprs";
    private static final String MAX_VGPRS = "max-vgprs";
    private static final String SCHEDULE = "schedule";

    public static final List<Option> OPTIONS = List.of(
            Option.ofInteger(MAX_SGPRS, Chip.SGPR_LIMIT, "SGPRs to use before spilling them to VGPRs"),
            Option.ofInteger(MAX_VGPRS, Chip.VGPR_LIMIT, "VGPRs to use before spilling them to scratch memory"),
            Option.ofBoolean(SCHEDULE, true, "Reorder instructions for occupancy and latency"));

    /** A wave's scratch size is a 13-bit count of kilobytes. */
    private static final int SCRATCH_LIMIT = 8191 * 1024 / Chip.WAVE_SIZE;

    private final Chip chip;
    private final Shader shader;
    private final PassContext context;
    private final Limits limits;

    private Finisher(Chip chip, Shader shader, PassContext context) {
        this.chip = chip;
        this.shader = shader;
        this.context = context;
        limits = new Limits(shader, chip.targetName());
    }

    /**
     * Selects, allocates and encodes a stage.
     *
     * @throws CompileException if it needs more of something than the hardware has
     */
    public static GcnCode finish(SelectedStage.Selector selector, Chip chip, Shader shader, PassContext context) {
        return new Finisher(chip, shader, context).run(selector, false);
    }

    private GcnCode run(SelectedStage.Selector selector, boolean needsScratch) {
        SelectedStage stage = selector.select(needsScratch);
        limits.require(stage.ldsBytes(), Chip.LDS_LIMIT, "bytes of shared memory");
        Occupancy occupancy = new Occupancy(chip, stage.settings(), stage.ldsBytes(), stage.scratchBytes() > 0);

        DeadCode.remove(stage.program());
        VectorParts.share(stage.program());
        Budget budget = new Budget(
                stage.program(), occupancy, context.integerOption(MAX_SGPRS), context.integerOption(MAX_VGPRS));
        if (context.optimizing() && context.booleanOption(SCHEDULE)) {
            budget.schedule();
        }
        budget.spill();
        if (budget.spillsToScratch() && !needsScratch && stage.register(Argument.Kind.SCRATCH_BASE) == Register.NONE) {
            return run(selector, true);
        }
        context.checkCancelled();
        Frame frame = allocate(stage, budget);
        limits.require(frame.scratchBytes(), SCRATCH_LIMIT, "bytes of private memory for each invocation");
        limits.require(frame.vgprs(), occupancy.vgprsFor(occupancy.leastWaves()), "vector registers at once");

        List<CodeBlock> code = Lowering.lower(stage, budget.liveness(), frame, chip);
        BranchCleanup.run(code);
        code = Layout.of(code);
        Waits.insert(code, chip, frame.vgprs());
        Hazards.pad(code, chip);
        if (context.validating()) {
            code.forEach(block -> block.lines().forEach(this::checkLegal));
        }
        Assembly assembly = Assembly.of(code, stage.constantData(), chip, frame);
        return new CompiledStage(assembly, launch(stage, frame, assembly), occupancy, shader.stage(), shader.sources());
    }

    private Frame allocate(SelectedStage stage, Budget budget) {
        List<Allowance> allowances = budget.allowances(stage.argumentSgprs(), stage.inputVgprs());
        int[] used = RegisterAllocator.allocate(stage.program(), budget.liveness(), allowances);
        if (context.validating()) {
            AllocationChecker.check(stage.program(), allowances);
        }
        used[SCALAR.index()] = Math.max(used[SCALAR.index()], stage.argumentSgprs());
        used[VECTOR.index()] = Math.max(used[VECTOR.index()], stage.inputVgprs());
        return new Frame(used, stage.scratchBytes());
    }

    private Launch launch(SelectedStage stage, Frame frame, Assembly assembly) {
        return new Launch(
                chip,
                assembly.instructionBytes(),
                new Launch.Resources(frame.sgprs(), frame.vgprs(), stage.ldsBytes(), frame.scratchBytes()),
                stage.floatMode(),
                stage.arguments(),
                stage.descriptors(),
                stage.settings());
    }

    private void checkLegal(Line line) {
        Legality.problem(line.instruction(), chip).ifPresent(problem -> {
            throw new IllegalStateException("'" + line.instruction() + "' is illegal: " + problem);
        });
    }
}
