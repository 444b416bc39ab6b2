package shale.frontend.glsl.type;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A structure or the members of a block. Each definition is a type of its own. */
public final class StructType implements GlslType {
    private final String name;
    private final List<Declaration> members;
    private final boolean block;
    private final Map<String, Integer> indices = new HashMap<>();
    private final int contents;
    private final long components;
    private final int depth;
    private final long nestedMembers;

    public StructType(String name, List<Declaration> members, boolean block) {
        this.name = name;
        this.members = members;
        this.block = block;
        int allContents = Content.STRUCT;
        long count = 0;
        int deepest = 0;
        long nested = members.size();
        for (int i = 0; i < members.size(); i++) {
            Declaration member = members.get(i);
            indices.putIfAbsent(member.name(), i);
            allContents |= member.type().contents();
            count += member.type().components();
            deepest = Math.max(deepest, member.type().depth());
            nested += member.type().innermost() instanceof StructType inner ? inner.nestedMembers : 0;
        }
        contents = allContents;
        components = Math.min(count, Content.MAX_COMPONENTS);
        depth = deepest + 1;
        nestedMembers = nested;
    }

    public String name() {
        return name;
    }

    public List<Declaration> members() {
        return members;
    }

    /** How many members a walk through the whole type meets. */
    public long nestedMembers() {
        return nestedMembers;
    }

    public boolean isBlock() {
        return block;
    }

    /** The index of the first member with a name, or -1. */
    public int indexOf(String member) {
        return indices.getOrDefault(member, -1);
    }

    @Override
    public long components() {
        return components;
    }

    @Override
    public int contents() {
        return contents;
    }

    @Override
    public int depth() {
        return depth;
    }

    @Override
    public String toString() {
        return name;
    }
}
