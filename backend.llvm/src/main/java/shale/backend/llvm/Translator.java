package shale.backend.llvm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import shale.ir.api.Attribute;
import shale.ir.api.Instruction;
import shale.ir.api.Intrinsic;
import shale.ir.api.Jump;
import shale.ir.api.Operation;
import shale.ir.api.Role;
import shale.ir.api.Shader;
import shale.ir.api.Stage;
import shale.ir.api.Swizzle;
import shale.ir.api.Value;
import shale.ir.api.opcode.FloatModes;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.Rounding;
import shale.ir.api.service.PipelineState;
import shale.ir.core.analysis.Divergence;
import shale.isa.gcn.Chip;
import shale.isa.gcn.abi.Argument;
import shale.isa.gcn.abi.FloatMode;
import shale.isa.gcn.abi.Launch;
import shale.isa.gcn.image.CubeFace;
import shale.isa.gcn.image.ImageAccesses;
import shale.isa.gcn.layout.Arguments;
import shale.isa.gcn.layout.DescriptorLayout;
import shale.isa.gcn.layout.Usage;
import shale.isa.gcn.stage.StageInterface;

/** Translates one stage, an instruction at a time. */
final class Translator {
    private final Body body = new Body();
    private final Terms terms = new Terms(body);
    private final Operations operations;
    private final Usage usage;
    private final Memory memory;
    private final Subgroups subgroups;
    private final LlvmWave wave;
    private final StageInterface<Term> stage;
    private final List<Argument> arguments;

    /** Whether LLVM will spill is not known, so the arguments for scratch memory are always there. */
    private Translator(Shader shader, Chip chip, DescriptorLayout layout, PipelineState state) {
        usage = Usage.of(shader);
        arguments = Arguments.of(shader.stage(), usage, true);
        Descriptors descriptors = new Descriptors(body, terms, chip, arguments, layout);
        operations = new Operations(body, shader.floatModes());
        memory = new Memory(body, terms, descriptors, Divergence.of(shader));
        subgroups = new Subgroups(body, terms, operations);
        wave = new LlvmWave(shader, chip, body, terms, descriptors);
        stage = StageInterface.of(wave, usage, state);
    }

    static LlvmModule translate(Shader shader, Chip chip, DescriptorLayout layout, PipelineState state) {
        FloatModes modes = shader.floatModes();
        if (Stream.of(modes.half(), modes.single(), modes.wide())
                .anyMatch(mode -> mode.rounding() != Rounding.NEAREST_EVEN)) {
            throw shader.body().first().error("LLVM IR cannot round all of a shader's results toward zero");
        }
        Translator translator = new Translator(shader, chip, layout, state);
        new ControlFlow(translator.body, translator.terms, translator::instruction).block(shader.body());
        Launch launch = new Launch(
                chip,
                0,
                new Launch.Resources(0, 0, shader.sharedBytes(), 0),
                FloatMode.of(modes),
                translator.arguments,
                layout.ranges(),
                translator.stage.settings());
        return new LlvmModule(
                EntryPoint.module(shader, launch, translator.body), translator.body.instructions(), launch);
    }

    private void instruction(Instruction instruction) {
        if (instruction instanceof Operation operation) {
            operation(operation);
        } else if (instruction instanceof Swizzle swizzle) {
            terms.define(
                    swizzle,
                    Arrays.stream(swizzle.components())
                            .mapToObj(terms.components(swizzle.source())::get)
                            .toList());
        } else if (instruction instanceof Intrinsic intrinsic) {
            if (intrinsic.op().has(Attribute.ATOMIC) && intrinsic.shader().stage() == Stage.FRAGMENT) {
                withoutHelpers(intrinsic);
            } else {
                intrinsic(intrinsic);
            }
        } else if (instruction instanceof Jump) {
            stage.export();
            body.statement("ret void");
        } else {
            throw instruction.error("no pass has lowered this instruction");
        }
    }

    private void operation(Operation operation) {
        if (!(operation.opcode() instanceof Op op)
                || !Operations.accepts(op, operation.operandSize(), operation.bitSize())
                || (op.isPerComponent() && operation.width() > 1)) {
            throw operation.error(
                    "no pass has lowered this " + operation.opcode().mnemonic());
        }
        List<Term> operands = new ArrayList<>();
        for (Value operand : operation.operands()) {
            operands.add(terms.of(operand));
        }
        switch (op) {
            case VEC -> terms.define(operation, operands);
            case CUBE_FACE_INDEX, CUBE_FACE_COORD -> CubeFace.define(wave, operation);
            default ->
                terms.define(operation, operations.apply(op, operation.bitSize(), operation.isExact(), operands));
        }
    }

    private void intrinsic(Intrinsic intrinsic) {
        if (stage.translate(intrinsic) || ImageAccesses.translate(wave, intrinsic)) {
            return;
        }
        switch (intrinsic.op()) {
            case LOAD_BUILT_IN -> terms.define(intrinsic, subgroups.lane());
            case TERMINATE, DEMOTE -> discard(intrinsic);
            case BARRIER -> memory.barrier(intrinsic);
            case CLOCK -> terms.define(intrinsic, body.call(LlvmType.LONG, "amdgcn.s.memtime"));
            default -> {
                if (!intrinsic.has(Role.ADDRESS)) {
                    subgroups.translate(intrinsic);
                } else if (intrinsic.op().has(Attribute.ATOMIC)) {
                    memory.atomic(intrinsic);
                } else if (intrinsic.has(Role.DATA)) {
                    memory.store(intrinsic);
                } else {
                    memory.load(intrinsic);
                }
            }
        }
    }

    /** Given a condition, LLVM 19 also ends the inactive lanes whose bits of it happen to be set. A branch avoids that. */
    private void discard(Intrinsic discard) {
        String name = usage.keepsHelpers(discard) ? "amdgcn.wqm.demote" : "amdgcn.kill";
        body.onlyIf(terms.condition(discard.operand(Role.CONDITION)), () -> body.run(name, List.of(Term.FALSE)));
    }

    /** LLVM would count demoted lanes when it sums a wave's atomics into one, and a helper's exchange never succeeds. */
    private void withoutHelpers(Intrinsic atomic) {
        Map<String, Term> results = new LinkedHashMap<>(Map.of(body.label(), Term.integer(0, atomic.bitSize())));
        StringBuilder head = body.onlyIf(body.not(wave.helpers()), () -> {
            intrinsic(atomic);
            results.put(body.label(), body.asInteger(terms.of(atomic)));
        });
        terms.define(atomic, body.newName(LlvmType.integer(atomic.bitSize())));
        body.phi(head, terms.of(atomic), results);
    }
}
