package shale.frontend.spirv;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shale.isa.spirv.Spv;

/**
 * One block of a function.
 *
 * @param body what comes before the merge instruction and the terminator
 */
record BasicBlock(int label, List<Statement> body, @Nullable Statement merge, Statement terminator) {
    private static final Set<Spv> TERMINATORS = EnumSet.of(
            Spv.Branch,
            Spv.BranchConditional,
            Spv.Switch,
            Spv.Kill,
            Spv.TerminateInvocation,
            Spv.Return,
            Spv.ReturnValue,
            Spv.Unreachable);

    static BasicBlock of(Module module, int label) {
        List<Statement> all = module.contents(label, Spv.Label);
        int end = all.size() - 1;
        while (end >= 0 && !TERMINATORS.contains(all.get(end).opcode())) {
            end--;
        }
        if (end < 0) {
            throw Refusal.malformed("block %" + label + " has no terminator");
        }
        boolean merges = end > 0
                && (all.get(end - 1).opcode() == Spv.LoopMerge
                        || all.get(end - 1).opcode() == Spv.SelectionMerge);
        return new BasicBlock(
                label, all.subList(0, merges ? end - 1 : end), merges ? all.get(end - 1) : null, all.get(end));
    }

    boolean isLoopHeader() {
        return merge != null && merge.opcode() == Spv.LoopMerge;
    }

    List<Integer> successors(Module module) {
        return switch (terminator.opcode()) {
            case Branch -> List.of(terminator.get(0));
            case BranchConditional -> List.of(terminator.get(1), terminator.get(2));
            case Switch -> {
                int step = module.typeOf(terminator.get(0)).get(0) == 64 ? 3 : 2;
                yield IntStream.iterate(1, at -> at < terminator.size(), at -> at + step)
                        .mapToObj(terminator::get)
                        .toList();
            }
            default -> List.of();
        };
    }
}
