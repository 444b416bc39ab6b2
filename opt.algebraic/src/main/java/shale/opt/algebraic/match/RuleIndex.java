package shale.opt.algebraic.match;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shale.ir.api.opcode.Op;
import shale.ir.api.opcode.Opcode;
import shale.ir.api.service.Phase;
import shale.opt.algebraic.syntax.RuleFile;
import shale.opt.algebraic.syntax.RuleLine;

/**
 * The rules of one phase, by the opcode at their root. The rules of an opcode are parsed into a tree when it first
 * turns up, so a short-lived process pays for the few that its shader uses.
 */
public final class RuleIndex {
    /** The slot that the opcodes of all plug-ins share. */
    private static final int ADDED = Op.values().length;

    private record Member(RuleLine line, boolean lowering) {}

    private static final class Bucket {
        final List<Member> members = new ArrayList<>();
        volatile @Nullable Node tree;
    }

    private final @Nullable Bucket[] buckets = new Bucket[ADDED + 1];

    public RuleIndex(List<RuleFile> files, Phase phase) {
        for (RuleFile file : files) {
            if (file.phases().contains(phase)) {
                for (RuleLine line : file.lines()) {
                    int slot = slot(line.root());
                    Bucket bucket = buckets[slot] == null ? new Bucket() : buckets[slot];
                    bucket.members.add(new Member(line, file.lowering()));
                    buckets[slot] = bucket;
                }
            }
        }
    }

    /** The tree of the rules that could match an opcode. Two threads may both build it, with equal results. */
    @Nullable
    Node tree(Opcode opcode) {
        Bucket bucket = buckets[slot(opcode)];
        if (bucket == null) {
            return null;
        }
        Node tree = bucket.tree;
        if (tree == null) {
            tree = new Node();
            int order = 0;
            for (Member member : bucket.members) {
                tree.add(new Node.Entry(member.line().rule(), order++, member.lowering()));
            }
            bucket.tree = tree;
        }
        return tree;
    }

    Node.@Nullable Entry find(String name) {
        for (Bucket bucket : Arrays.asList(buckets)) {
            for (Member member : bucket == null ? List.<Member>of() : bucket.members) {
                if (member.line().rule().name().equals(name)) {
                    return new Node.Entry(member.line().rule(), 0, member.lowering());
                }
            }
        }
        return null;
    }

    static int slot(Opcode opcode) {
        return opcode instanceof Op op ? op.ordinal() : ADDED;
    }
}
