package shale.backend.ir3.finish;

import static shale.backend.ir3.mir.Files.GENERAL;
import static shale.backend.ir3.mir.Files.SLOTS;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import shale.backend.common.allocate.AllocationChecker;
import shale.backend.common.allocate.Allowance;
import shale.backend.common.allocate.RegisterAllocator;
import shale.backend.common.allocate.VectorParts;
import shale.backend.common.live.DeadCode;
import shale.backend.common.live.Liveness;
import shale.backend.common.mir.Block;
import shale.backend.common.mir.Instruction;
import shale.backend.common.mir.Program;
import shale.backend.common.mir.Register;
import shale.backend.common.mir.Value;
import shale.backend.common.report.Limits;
import shale.backend.common.schedule.Scheduler;
import shale.backend.common.spill.Spiller;
import shale.backend.ir3.mir.Resources;
import shale.backend.ir3.mir.SelectedStage;
import shale.backend.ir3.mir.Timing;
import shale.ir.api.Shader;
import shale.ir.api.Stage;
import shale.ir.api.service.Option;
import shale.ir.api.service.PassContext;
import shale.ir.api.source.CompileException;
import shale.isa.ir3.Registers;
import shale.isa.ir3.abi.Chip;
import shale.isa.ir3.abi.Ir3Code;
import shale.isa.ir3.abi.Launch;

/** Runs the phases that follow selection. Register counts here are of half registers. */
public final class Finisher {
    private static final String MAX_REGISTERS = "max-registers";
    private static final String SCHEDULE = "schedule";

    public static final List<Option> OPTIONS = List.of(
            Option.ofInteger(
                    MAX_REGISTERS, Registers.PER_LANE, "Full registers to use before spilling to private memory"),
            Option.ofBoolean(SCHEDULE, true, "Reorder instructions for occupancy and to fill delay slots"));

    /** A half register's number has the same range as a full one's, so halves reach half of the file. */
    private static final int HALF_REACH = Registers.PER_LANE;

    /** What scheduling leaves free, so that vectors find room without moving other values. */
    private static final int MARGIN = 4;

    /** Down to this many pairs of waves, registers are better spent on filling delay slots. */
    private static final int ENOUGH_PAIRS = 5;

    /** The same for fragment shaders, which also have samples to keep in flight. */
    private static final int ENOUGH_FRAGMENT_PAIRS = 4;

    private final SelectedStage stage;
    private final Program program;
    private final Chip chip;
    private final Shader shader;
    private final PassContext context;
    private final Limits limits;
    private final Occupancy occupancy;

    private Finisher(SelectedStage stage, Chip chip, Shader shader, PassContext context) {
        this.stage = stage;
        program = stage.program();
        this.chip = chip;
        this.shader = shader;
        this.context = context;
        limits = new Limits(shader, chip.target());
        occupancy = new Occupancy(chip, shader);
    }

    /**
     * Allocates and encodes a stage.
     *
     * @throws CompileException if it needs more of something than the hardware has
     */
    public static Ir3Code finish(SelectedStage stage, Chip chip, Shader shader, PassContext context) {
        return new Finisher(stage, chip, shader, context).run();
    }

    private Ir3Code run() {
        limits.require(shader.sharedBytes(), Chip.SHARED_BYTES, "bytes of shared memory");
        limits.require(Chip.waves(shader), Chip.WORKGROUP_WAVES, "waves of 64 invocations in a workgroup");
        DeadCode.remove(program);
        boolean halves = usesHalves();
        VectorParts.share(program);
        int hardwareLimit = Math.min(
                occupancy.unitsFor(stage.hasBarrier() ? occupancy.workgroupPairs() : 1),
                halves ? HALF_REACH : Integer.MAX_VALUE);
        int limit = (int) Math.min(hardwareLimit, 2L * context.integerOption(MAX_REGISTERS));
        Liveness liveness = new Liveness(program);
        if (context.optimizing() && context.booleanOption(SCHEDULE)) {
            schedule(liveness, limit);
        }
        // Packing may lose one half to alignment.
        if (liveness.demand(GENERAL) >= limit) {
            limit -= Spelling.SPILL_UNITS;
            liveness = Spiller.spill(program, liveness, GENERAL, SLOTS, limit - 1);
        }
        context.checkCancelled();
        int[] used = allocate(liveness, limit);
        int units = (used[GENERAL.index()] + 1) / 2 * 2;
        int spillBase = (shader.scratchBytes() + Integer.BYTES - 1) / Integer.BYTES * Integer.BYTES;
        Spelling spelling = new Spelling(units, spillBase);
        units += used[SLOTS.index()] > 0 ? Spelling.SPILL_UNITS : 0;
        limits.require(units / 2, hardwareLimit / 2, "registers at once");

        List<List<Line>> code = new ArrayList<>();
        for (Block block : program.blocks()) {
            code.add(spelling.of(block, liveness));
        }
        Launch launch = launch(Occupancy.vectors(units), spillBase + (used[SLOTS.index()] + 1) / 2 * Integer.BYTES);
        List<Line> lines = Layout.of(program.blocks(), code, !launch.varyings().isEmpty());
        Interlocks.resolve(lines, launch.inputs());
        return new CompiledStage(new Encoding(lines), launch, 2 * occupancy.pairs(units), shader.sources());
    }

    private boolean usesHalves() {
        for (Block block : program.blocks()) {
            if (definesHalves(block.phis()) || definesHalves(block.instructions())) {
                return true;
            }
        }
        return false;
    }

    private static boolean definesHalves(List<? extends Instruction> instructions) {
        for (Instruction instruction : instructions) {
            for (int i = 0; i < instruction.resultCount(); i++) {
                if (instruction.result(i) instanceof Value value
                        && value.registerClass().alignment() == 1) {
                    return true;
                }
            }
        }
        return false;
    }

    private void schedule(Liveness liveness, int limit) {
        Scheduler scheduler = new Scheduler(program, liveness);
        scheduler.lowerDemand(GENERAL, new int[] {occupancy.unitsFor(occupancy.pairs(0)) - MARGIN});
        int enough = shader.stage() == Stage.FRAGMENT ? ENOUGH_FRAGMENT_PAIRS : ENOUGH_PAIRS;
        int pairs = Math.min(enough, occupancy.pairs(liveness.demand(GENERAL) + MARGIN));
        for (Block block : program.blocks()) {
            // The preamble runs once, so its speed is not worth a wave.
            int kept = isPreamble(block) ? occupancy.pairs(liveness.demand(GENERAL) + MARGIN) : pairs;
            int units = Math.min(limit, occupancy.unitsFor(kept)) - MARGIN;
            scheduler.fillSlots(block, new int[] {units}, Timing::expectedDelay);
        }
    }

    private static boolean isPreamble(Block block) {
        List<Instruction> instructions = block.instructions();
        return !instructions.isEmpty()
                && (instructions.get(instructions.size() - 1).writes() & Resources.CONSTANTS) != 0;
    }

    private int[] allocate(Liveness liveness, int limit) {
        int demand = liveness.demand(GENERAL);
        int pairs = occupancy.pairs(demand);
        int capacity = Math.max(demand + 1, Math.min(limit, occupancy.unitsFor(Math.max(1, pairs - 1))));
        int goal = Math.max(demand, occupancy.unitsFor(pairs));
        // Moving a slot is dear, so there is room for holes.
        int slots = 2 * liveness.demand(SLOTS);
        List<Allowance> allowances =
                List.of(new Allowance(goal, capacity, capacity, capacity), new Allowance(slots, slots, slots, slots));
        int[] used = RegisterAllocator.allocate(program, liveness, allowances);
        if (context.validating()) {
            AllocationChecker.check(program, allowances);
        }
        return used;
    }

    private Launch launch(int vectors, int privateBytes) {
        List<Launch.Input> inputs = new ArrayList<>(stage.fixedInputs());
        Instruction entry = program.blocks().get(0).instructions().get(0);
        for (int i = 0; i < entry.resultCount(); i++) {
            int number = entry.allocatedResult(i).index() / 2;
            for (Launch.Signal signal : Objects.requireNonNull(stage.inputs().get((Value) entry.result(i)))) {
                inputs.add(new Launch.Input(signal, false, number++));
            }
        }
        List<Launch.Output> outputs = new ArrayList<>();
        List<Instruction> last =
                program.blocks().get(program.blocks().size() - 1).instructions();
        for (int i = 0; i < stage.outputs().size(); i++) {
            int number = ((Register) last.get(last.size() - 1).allocatedOperand(i)).index() / 2;
            for (Launch.Signal signal : stage.outputs().get(i)) {
                outputs.add(new Launch.Output(signal, number++));
            }
        }
        return new Launch(
                chip,
                shader.stage(),
                vectors,
                List.of(shader.workgroupSize(0), shader.workgroupSize(1), shader.workgroupSize(2)),
                shader.sharedBytes(),
                privateBytes,
                stage.immediates(),
                stage.pushConstants(),
                stage.descriptors(),
                shader.constantData(),
                inputs,
                outputs,
                stage.varyings());
    }
}
