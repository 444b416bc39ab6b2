package shale.lower.imad24;

import java.util.HashMap;
import java.util.Map;
import shale.ir.api.Attribute;
import shale.ir.api.Intrinsic;
import shale.ir.api.Role;
import shale.ir.api.Use;
import shale.ir.api.Value;
import shale.ir.api.opcode.Op;

/** Finds the values that serve only as parts of addresses into variables below a size. */
final class SmallAddresses {
    /** Longer chains of sums are given up on, which keeps the search off the stack's limit. */
    private static final int MAX_SUMS = 32;

    private final int sizeLimit;
    private final Map<Value, Boolean> known = new HashMap<>();

    SmallAddresses(int sizeLimit) {
        this.sizeLimit = sizeLimit;
    }

    static boolean isAddress(Use use) {
        return use.user() instanceof Intrinsic access && access.role(use.index()) == Role.ADDRESS;
    }

    boolean contains(Value value) {
        return contains(value, MAX_SUMS);
    }

    private boolean contains(Value value, int sums) {
        Boolean answer = known.get(value);
        if (answer != null) {
            return answer;
        }
        boolean small = true;
        for (Use use = value.firstUse(); use != null && small; use = use.next()) {
            small = isAddress(use)
                    ? isSmall(((Intrinsic) use.user()).get(Attribute.EXTENT))
                    : sums > 0 && use.user().is(Op.IADD) && contains(use.user(), sums - 1);
        }
        known.put(value, small);
        return small;
    }

    private boolean isSmall(int extent) {
        return extent > 0 && extent < sizeLimit;
    }
}
