package shale.ir.api;

import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A list of instructions that always ends in a {@link Jump}. */
public final class Block implements Iterable<Instruction> {
    /** How deep constructs may nest, so that passes can recurse over them. */
    public static final int MAX_DEPTH = 1024;

    private static final long ORDER_STEP = 1L << 24;

    private final @Nullable Construct owner;
    private Instruction first;
    private Jump terminator;

    Block(Shader shader, @Nullable Construct owner, Jump.Kind kind) {
        this.owner = owner;
        terminator = new Jump(shader, kind, owner);
        terminator.block = this;
        terminator.order = Long.MAX_VALUE;
        first = terminator;
    }

    /** The construct that holds this block; null for the shader's body. */
    public @Nullable Construct owner() {
        return owner;
    }

    public Instruction first() {
        return first;
    }

    public Jump terminator() {
        return terminator;
    }

    /** Whether it holds nothing but its terminator. */
    public boolean isEmpty() {
        return first == terminator;
    }

    /** Whether it holds a loop, at any depth. */
    public boolean hasLoop() {
        for (Instruction instruction = first; instruction != null; instruction = instruction.next) {
            if (instruction instanceof Loop
                    || (instruction instanceof If branch
                            && (branch.thenBlock().hasLoop()
                                    || branch.elseBlock().hasLoop()))) {
                return true;
            }
        }
        return false;
    }

    /** The innermost loop around this block. */
    public @Nullable Loop loop() {
        Construct construct = owner;
        while (construct instanceof If) {
            construct = construct.block().owner;
        }
        return (Loop) construct;
    }

    /** The member of this block that is the instruction or holds it; null if it is elsewhere. */
    public @Nullable Instruction enclosing(Instruction instruction) {
        Instruction member = instruction;
        while (member != null && member.block != this) {
            member = member.block == null ? null : member.block.owner;
        }
        return member;
    }

    /** Ends the block with a break out of a loop, with one value per result of that loop. */
    public Jump breakFrom(Loop loop, Value... values) {
        return terminate(new Jump(terminator.shader(), Jump.Kind.BREAK, loop, values));
    }

    /** Ends the block with a yield, or with a continue if it is a loop's body, with one value per phi. */
    public Jump endWith(Value... values) {
        Jump.Kind kind = owner == null ? Jump.Kind.END : owner instanceof Loop ? Jump.Kind.CONTINUE : Jump.Kind.YIELD;
        return terminate(new Jump(terminator.shader(), kind, owner, values));
    }

    /** Moves everything but the terminator to before an instruction of another block. */
    public void moveContentsBefore(Instruction anchor) {
        while (!isEmpty()) {
            first.insertBefore(anchor);
        }
    }

    /** Visits this block's own instructions. The current one may be removed or moved; what is added after it is missed. */
    @Override
    public Iterator<Instruction> iterator() {
        return new Iterator<>() {
            private @Nullable Instruction upcoming = first;

            @Override
            public boolean hasNext() {
                return upcoming != null;
            }

            @Override
            public Instruction next() {
                Instruction current = upcoming;
                if (current == null) {
                    throw new NoSuchElementException();
                }
                upcoming = current.next;
                return current;
            }
        };
    }

    /** Visits the nested instructions too, in program order, a construct before its blocks. Edits as for iterating. */
    public void walk(Consumer<Instruction> visitor) {
        Instruction instruction = first;
        while (instruction != null) {
            Instruction following = instruction.next;
            visitor.accept(instruction);
            if (instruction instanceof Construct construct && construct.isInserted()) {
                for (Block block : construct.blocks()) {
                    block.walk(visitor);
                }
            }
            instruction = following;
        }
    }

    private Jump terminate(Jump jump) {
        Jump old = terminator;
        jump.setPosition(old.position());
        jump.block = this;
        jump.order = old.order;
        jump.previous = old.previous;
        if (old.previous == null) {
            first = jump;
        } else {
            old.previous.next = jump;
        }
        terminator = jump;
        old.block = null;
        old.discard();
        jump.touch();
        ownerChanged();
        return jump;
    }

    void link(Instruction instruction, Instruction anchor) {
        Instruction previous = anchor.previous;
        instruction.block = this;
        instruction.previous = previous;
        instruction.next = anchor;
        anchor.previous = instruction;
        if (previous == null) {
            first = instruction;
        } else {
            previous.next = instruction;
        }
        assignOrder(instruction, previous == null ? 0 : previous.order);
    }

    /** Where there is no room, spreads out the fewest followers that leave enough; amortized, that is logarithmic. */
    private static void assignOrder(Instruction instruction, long floor) {
        Instruction limit = Objects.requireNonNull(instruction.next);
        long count = 1;
        while (limit.next != null && limit.order - floor <= (count + 1) * (count + 1)) {
            limit = limit.next;
            count++;
        }
        long room = limit.order - floor;
        long step = Math.min(ORDER_STEP, count == 1 ? Math.max(1, room / 16) : room / (count + 1));
        long order = floor;
        for (Instruction moved = instruction; moved != limit && moved != null; moved = moved.next) {
            order += step;
            moved.order = order;
        }
    }

    void unlink(Instruction instruction) {
        Instruction following = Objects.requireNonNull(instruction.next, "a terminator cannot be moved");
        following.previous = instruction.previous;
        if (instruction.previous == null) {
            first = following;
        } else {
            instruction.previous.next = following;
        }
        instruction.block = null;
        instruction.previous = null;
        instruction.next = null;
        if (isEmpty()) {
            ownerChanged();
        }
    }

    void clear() {
        terminator.discard();
        for (Instruction last = terminator.previous; last != null; last = terminator.previous) {
            last.remove();
        }
        terminator.block = null;
    }

    private void ownerChanged() {
        if (owner != null) {
            owner.touch();
        }
    }
}
