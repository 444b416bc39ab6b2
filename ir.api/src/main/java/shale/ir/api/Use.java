package shale.ir.api;

import org.jspecify.annotations.Nullable;

/** One operand of one instruction, linked into its value's list of uses. */
public final class Use {
    private final Instruction user;
    private Value value;
    private @Nullable Use previous;
    private @Nullable Use next;

    int index;

    Use(Instruction user, int index, Value value) {
        this.user = user;
        this.index = index;
        this.value = value;
        link();
    }

    public Instruction user() {
        return user;
    }

    /** Which of the user's operands this is. */
    public int index() {
        return index;
    }

    public Value value() {
        return value;
    }

    /** The next use of the same value. */
    public @Nullable Use next() {
        return next;
    }

    public void set(Value replacement) {
        if (replacement == value) {
            return;
        }
        unlink();
        value = replacement;
        link();
        user.touch();
        if (user instanceof Swizzle && replacement instanceof Intrinsic) {
            // To its users, a part of one intrinsic is as opaque as a part of another.
            return;
        }
        // A pattern two operations deep may match now.
        for (Use use = user.firstUse; use != null; use = use.next) {
            use.user.touch();
        }
    }

    void link() {
        previous = null;
        next = value.firstUse;
        if (next != null) {
            next.previous = this;
        }
        value.firstUse = this;
    }

    void unlink() {
        if (previous == null) {
            value.firstUse = next;
        } else {
            previous.next = next;
        }
        if (next != null) {
            next.previous = previous;
        }
        Use remaining = value.firstUse;
        if (remaining == null) {
            value.touch();
        } else if (remaining.next == null && !(value instanceof Constant)) {
            remaining.user.touch();
        }
    }
}
